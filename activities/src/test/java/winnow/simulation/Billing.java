package winnow.simulation;

import static java.util.stream.Collectors.counting;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import winnow.entry.AmountUnit;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.again.DatedSource;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Withdrawals;
import winnow.ledger.store.Act;
import winnow.workflows.format.Json;

/**
 * The business's side, and promise 6. It withdraws debts, and its source changes its mind about
 * them, or is down. It reads the ledger's tables only for what Winnow has been told.
 */
final class Billing {
  final Set<String> withdrawn = new HashSet<>();
  boolean hasPurged;

  private final Map<LocalDate, List<Debit>> dailyLists = new HashMap<>();

  /** The entries that the source gave when it was asked again, by their tags. */
  private final Map<String, Debit> answers = new HashMap<>();

  /** What the source has given for the choice that is being made. */
  private final List<Debit> justListed = new ArrayList<>();

  private final Ledger ledger;
  private final Handle tables;
  private final Teller teller;
  private final Dice dice;
  private final boolean confirms;

  Billing(Ledger ledger, Handle tables, Teller teller, Dice dice) {
    this.ledger = ledger;
    this.tables = tables;
    this.teller = teller;
    this.dice = dice;
    this.confirms = dice.chance(60);
  }

  /** A failure comes before the commit, so it changes nothing. */
  String withdrawOrUndo() {
    String reference = dice.pick(List.of("a", "b")) + dice.below(Debtors.USERS);
    reference =
        !withdrawn.isEmpty() && dice.chance(40) ? new TreeSet<>(withdrawn).first() : reference;
    Act act = new Act("billing", "why");
    if (withdrawn.contains(reference)) {
      var unused = new Withdrawals(ledger).undo(List.of(reference), act);
      withdrawn.remove(reference);
      return "undo the withdrawal of " + reference;
    }
    var unused = new Withdrawals(ledger).withdraw(List.of(reference), act);
    withdrawn.add(reference);
    return "withdraw " + reference;
  }

  void noteDailyList(List<Debit> debits) {
    dailyLists.computeIfAbsent(debits.get(0).due(), due -> new ArrayList<>()).addAll(debits);
  }

  /** For one choice. Null if this seed's source takes no date. */
  DatedSource source() {
    justListed.clear();
    return confirms
        ? new DatedSource(this::listAgain, new EntryRules(null, true, AmountUnit.MAJOR))
        : null;
  }

  private Feed listAgain(LocalDate due) {
    if (dice.chance(10)) {
      throw new RefusedListException("the source is down");
    }
    Map<String, Debit> list = new LinkedHashMap<>();
    dailyLists.getOrDefault(due, List.of()).stream()
        .filter(debit -> debit.reference() != null)
        .forEach(debit -> list.put(debit.reference(), debit));
    list.values().removeIf(debit -> dice.chance(20));
    list.replaceAll((reference, debit) -> dice.chance(20) ? changed(debit) : debit);
    justListed.addAll(list.values());
    return Debtors.feed(List.copyOf(list.values()));
  }

  private Debit changed(Debit debit) {
    Integer cents =
        debit.cents() == null
            ? null
            : Integer.valueOf(debit.cents() * dice.pick(List.of(2, 2, 2, 0, 1, 4)) / 2);
    Debit changed =
        new Debit(
            "asked" + answers.size() + ".1",
            debit.user(),
            debit.reference(),
            cents,
            debit.due(),
            debit.date());
    answers.put(changed.tag(), changed);
    return changed;
  }

  Debit debit(String tag) {
    return answers.getOrDefault(tag, teller.debits.get(tag));
  }

  /** For the details that a retry or a recollect has just chosen. */
  void checkConfirmed(Debit details) {
    if (confirms
        && details.reference() != null
        && !listings(details.reference(), "kind = 'daily'").isEmpty()) {
      assertThat(justListed).as("confirmed by the source").anyMatch(details::hasReferenceOf);
    }
  }

  /** The tags of a reference's stored entries, newest first. */
  private List<String> listings(String reference, String condition) {
    return tables
        .select(
            "SELECT e.fields FROM entry e JOIN stored_list l ON l.id = e.list_id WHERE e.reference = ? AND "
                + condition
                + " ORDER BY l.stored_serial DESC",
            reference)
        .map((row, context) -> Json.read(row.getString(1)).path("tag").asText())
        .list();
  }

  /**
   * A copy is sent with its debt's newest listing that counts, or with the source's answer about
   * it.
   */
  void checkCurrent(Debit details) {
    if (details.reference() == null) {
      return;
    }
    String counts =
        "kind IN ('daily', 'given') AND outcome <> 'cancelled' AND (review IS NULL OR approved_by IS NOT NULL)"
            + " AND COALESCE(reason, '') <> 'repeated in the list'";
    List<String> counting = listings(details.reference(), counts);
    // A list that has a twin is held too, unless one of the two is in a call.
    List<String> withoutTwins =
        listings(
            details.reference(),
            counts + " AND NOT EXISTS (SELECT 1 FROM twin WHERE list_id = l.id)");
    List<String> answered =
        tables
            .select(
                "SELECT fields, listed FROM debt WHERE reference = ? AND fields IS NOT NULL",
                details.reference())
            .map((row, context) -> Json.read(row.getString(1)).path("tag").asText())
            .list();
    if (!counting.isEmpty() && !answered.contains(details.tag())) {
      assertThat(details.list())
          .as("the list of the details that are sent")
          .isIn(
              Stream.concat(counting.stream().limit(1), withoutTwins.stream().limit(1))
                  .map(tag -> debit(tag).list())
                  .toList());
    }
    assertThat(Objects.equals(details.cents(), 0)).as("sent with no amount").isFalse();
  }

  /** For every send, since a resend charges if the first never arrived. */
  void checkOwed(List<Debit> call) {
    for (Debit debit : call.stream().filter(one -> one.reference() != null).toList()) {
      assertThat(withdrawn).as("withdrawn").doesNotContain(debit.reference());
      assertThat(
              tables
                  .select(
                      "SELECT line_id FROM questioned_debt WHERE reference = ?", debit.reference())
                  .mapTo(Long.class)
                  .list())
          .as("bank lines in question about %s", debit)
          .isEmpty();
    }
  }

  boolean hasQuestions() {
    return tables.select("SELECT COUNT(*) FROM questioned_debt").mapTo(Long.class).one() > 0;
  }

  /** For a debt that is sent though no person named it. */
  void checkNeedsNoPerson(String reference) {
    List<String> codes =
        tables
            .select(
                "SELECT COALESCE(return_code, '') FROM entry e JOIN attempt a ON a.list_id = e.list_id AND a.batch = e.batch AND a.round = e.round"
                    + " WHERE reference = ? AND outcome IN ('collected', 'rejected') ORDER BY a.version DESC",
                reference)
            .mapTo(String.class)
            .list();
    assertThat(codes.stream().limit(1)).as("the last code of %s", reference).doesNotContain("MD06");
    assertThat(codes).as("the codes of %s", reference).filteredOn("R01"::equals).hasSizeLessThan(3);
  }
}
