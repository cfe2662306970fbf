package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okio.ByteString;
import winnow.ledger.Policy;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.testing.Policies;
import winnow.workflows.format.Json;

/** The provider's side. It sees only requests, counts every charge, and checks promise 1. */
final class Teller {
  private static final String IMPORTED = "imported";

  private record Charge(Debit debit, LocalDate day, String key) {}

  private record Remembered(ByteString request, Reply reply, Instant until) {}

  final Map<String, Debit> debits = new LinkedHashMap<>();
  final Set<Integer> badUsers = new HashSet<>();
  final Set<Debit> named = new HashSet<>();

  /** The retries and recollects, for which a returned charge stops counting. */
  Repeats repeats;

  final LateResults results;

  private final List<Charge> charges = new ArrayList<>();
  private final Map<String, List<Debit>> calls = new HashMap<>();
  private final Map<String, Remembered> keys = new HashMap<>();
  private final Map<String, Instant> latestEnds = new HashMap<>();
  private final Policy policy;
  private final Clock time;
  private final boolean chargesOthers;
  private final boolean forgetsRefusals;

  Teller(Policy policy, Clock time, Dice dice) {
    this.policy = policy;
    this.time = time;
    this.chargesOthers = dice.chance(30);
    this.forgetsRefusals = dice.chance(50);
    this.results = new LateResults(time, dice);
  }

  /** {@code body} finds the reply's fields, so that a newer protocol can read a newer format. */
  Protocol protocol(String body) {
    Map<String, String> shapes =
        Map.of(
            "request", "{key: $key, on: $value_date, items: .}",
            "accepted", body + " | .status == \"Success\"",
            "refused", body + " | .status == \"Error\"",
            "rejected", body + " | .named[]",
            "closed", body + " | .closed == true");
    return results.addTo(Policies.protocol(shapes, chargesOthers), body);
  }

  List<Debit> read(ByteString request) {
    return Json.read(request.utf8())
        .path("items")
        .valueStream()
        .map(item -> debits.get(item.path("tag").asText()))
        .toList();
  }

  Reply process(ByteString request) {
    String key = Json.read(request.utf8()).path("key").asText();
    Remembered before = keys.get(key);
    if (before != null && time.instant().isBefore(before.until())) {
      assertThat(request).as("a resend's bytes").isEqualTo(before.request());
      return before.reply();
    }
    List<Debit> call = read(request);
    calls.put(key, call);
    ObjectNode body = Json.MAPPER.createObjectNode();
    List<Debit> bad = call.stream().filter(debit -> badUsers.contains(debit.user())).toList();
    named.addAll(bad);
    bad.forEach(
        debit ->
            body.withArray("named")
                .addObject()
                .put("index", call.indexOf(debit))
                .put("reason", "AM04"));
    if (bad.isEmpty() || chargesOthers) {
      call.stream()
          .filter(debit -> !bad.contains(debit))
          .forEach(debit -> charge(debit, key, valueDate(request)));
    }
    Reply reply = reply(200, Json.write(body.put("status", bad.isEmpty() ? "Success" : "Error")));
    if (policy.resending() != null && !(forgetsRefusals && charged(key).isEmpty())) {
      keys.put(
          key, new Remembered(request, reply, time.instant().plus(policy.resending().window())));
    }
    return reply;
  }

  static LocalDate valueDate(ByteString request) {
    return LocalDate.parse(Json.read(request.utf8()).path("on").asText());
  }

  private void charge(Debit debit, String key, LocalDate valueDate) {
    for (Charge earlier : charges) {
      Debit other = earlier.debit();
      boolean twice =
          debit.isTwinOf(other)
              && (debit.hasReferenceOf(other)
                  || !earlier.day().isBefore(repeats.screenedFrom(debit))
                  || other.due().equals(debit.due()));
      if (twice && !repeats.excuses(debit, other)) {
        throw new AssertionError("Charged twice: " + debit + " after " + earlier);
      }
    }
    charges.add(
        new Charge(
            debit,
            Collections.max(List.of(policy.calendar().dateOf(time.instant()), valueDate)),
            key));
  }

  /** For an entry that was collected elsewhere, which nobody may be charged for again. */
  void noteImport(Debit debit) {
    debits.put(debit.tag(), debit);
    charges.add(new Charge(debit, debit.date(), IMPORTED));
  }

  boolean isImported(Debit debit) {
    return charged(IMPORTED).contains(debit);
  }

  /** Winnow cannot know when a call charged, only that it had by this moment. */
  void noteEnd(String key, Instant moment) {
    latestEnds.merge(key, moment, (one, other) -> one.isAfter(other) ? one : other);
  }

  /** Whether the first was charged, and on a day that lets promise 1 keep the second out. */
  boolean mayCountAgainst(Debit charged, Debit later) {
    LocalDate from =
        debits.values().stream()
            .filter(
                debit ->
                    debit.due().equals(later.due())
                        || repeats.isCopy(later)
                        || repeats.isInAListDue(debit, later.due()))
            .map(Debit::date)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return charges.stream()
        .filter(charge -> charge.debit().equals(charged))
        .anyMatch(
            charge ->
                later.hasReferenceOf(charged)
                    || !charge.day().isBefore(from)
                    || !policy
                        .calendar()
                        .dateOf(latestEnds.getOrDefault(charge.key(), Instant.EPOCH))
                        .isBefore(from));
  }

  List<Debit> charged() {
    return charges.stream().map(Charge::debit).toList();
  }

  /** What a person learns by asking the provider about one attempt. */
  List<Debit> charged(String key) {
    return charges.stream().filter(charge -> charge.key().equals(key)).map(Charge::debit).toList();
  }

  List<Debit> uncharged(String key) {
    List<Debit> charged = charged(key);
    return calls.getOrDefault(key, List.of()).stream()
        .filter(debit -> !charged.contains(debit))
        .toList();
  }

  static Reply reply(int status, String body) {
    return new Reply(status, ByteString.encodeUtf8(body));
  }
}
