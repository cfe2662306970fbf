package winnow.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import winnow.provider.Lookup;
import winnow.provider.LookupClient;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.ReplyRules;
import winnow.provider.Verdict;
import winnow.testing.LookupRules;
import winnow.workflows.format.Json;

/**
 * What the provider says when it is asked about a call. In some seeds it gives every result that
 * way. Its look-ups fail and lag, and some results never come. A call is charged when it arrives,
 * so that a person who asks the provider always learns the truth.
 */
final class LateResults {
  private static final Reply CREATED = Teller.reply(201, "{\"status\": \"Created\"}");
  private static final List<Integer> DELAYS_SECONDS = List.of(0, 0, 0, 3, 40, 900);
  private static final Duration NEVER = Duration.ofDays(10_000);

  /** A look-up finds nothing before {@code foundAt}, and no result before {@code readyAt}. */
  private record Result(JsonNode body, Instant foundAt, Instant readyAt) {}

  final boolean canBeLookedUp;

  private final boolean answersLater;
  private final Map<String, Result> results = new HashMap<>();
  private final Clock time;
  private final Dice dice;

  LateResults(Clock time, Dice dice) {
    this.time = time;
    this.dice = dice;
    this.canBeLookedUp = dice.chance(45);
    this.answersLater = canBeLookedUp && dice.chance(70);
  }

  /** {@code body} finds the fields of a reply or a page, as in {@link Teller#protocol}. */
  Protocol addTo(Protocol plain, String body) {
    if (!canBeLookedUp) {
      return plain;
    }
    String first = ".[0] | " + body;
    Map<String, String> pages =
        Map.of(
            "submitted", first + " | .status == \"Created\"",
            "accepted", first + " | .status == \"Success\"",
            "refused", first + " | .status == \"Error\"",
            "rejected", ".[] | " + body + " | .named[]?",
            "closed", first + " | .closed == true");
    return LookupRules.addTo(
        plain,
        body + " | .status == \"Created\"",
        LookupRules.lookup(
            "$key", null, null, pages, plain.reply().others().equals(ReplyRules.Others.CHARGED)));
  }

  /** The reply to a call that has arrived. {@code process} charges it, and gives its result. */
  Reply take(String key, Supplier<Reply> process) {
    if (answersLater && results.containsKey(key)) {
      return dice.chance(50) ? CREATED : Teller.reply(409, "");
    }
    Reply result = answersLater && dice.chance(12) ? deniedWhole() : process.get();
    if (canBeLookedUp) {
      Instant foundAt = time.instant().plus(delay());
      // After a resend it still shows the first result, as a search that lags would.
      results.putIfAbsent(
          key,
          new Result(
              Json.read(result.body().utf8()),
              foundAt,
              answersLater ? foundAt.plus(dice.chance(10) ? NEVER : delay()) : foundAt));
    }
    return answersLater ? CREATED : result;
  }

  private Reply deniedWhole() {
    return Teller.reply(200, "{\"status\": \"Error\", \"closed\": " + dice.chance(40) + "}");
  }

  private Duration delay() {
    return Duration.ofSeconds(dice.pick(DELAYS_SECONDS));
  }

  /** {@code meanwhile} lets the rest of the world go on, while a look-up is in flight. */
  LookupClient client(Lookup lookup, Faults faults, Runnable meanwhile) {
    return (key, request, call) -> {
      faults.mayCrash(5);
      List<Reply> pages = faults.strike(15) ? List.of() : pages(key, faults.strike(15));
      meanwhile.run();
      faults.mayCrash(5);
      boolean limited = pages.isEmpty() && faults.strike(25);
      return new LookupClient.Result(
          pages.isEmpty()
              ? new Verdict.Unclear("Not found, or failed.")
              : lookup.read(pages, call, false),
          pages,
          Duration.ofSeconds(limited ? 120 : 0),
          limited);
    };
  }

  /** The status, and then one failure to a page. */
  private List<Reply> pages(String key, boolean inNewerFormat) {
    Result result = results.get(key);
    if (result == null || time.instant().isBefore(result.foundAt())) {
      return List.of();
    } else if (time.instant().isBefore(result.readyAt())) {
      return List.of(CREATED);
    }
    String status = Json.write(((ObjectNode) result.body().deepCopy()).without("named"));
    return Stream.concat(
            Stream.of(status),
            result
                .body()
                .path("named")
                .valueStream()
                .map(name -> "{\"named\": [" + Json.write(name) + "]}"))
        .map(page -> Teller.reply(200, inNewerFormat ? "{\"v2\": " + page + "}" : page))
        .toList();
  }
}
