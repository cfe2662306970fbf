package winnow.simulation;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.BatchCutter;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.BatchAmounts;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

/**
 * Promise 2: reads the ledger's tables, and holds them against what was given and charged. Each
 * outcome is checked when it first appears, against the very reason that the ledger gives for it.
 */
final class Audit {
  private record Recorded(String tag, String outcome, String reason, String workflowId) {}

  private final Map<String, Recorded> entries = new HashMap<>();
  private final Handle tables;
  private final Teller teller;
  private final People people;

  Audit(Handle tables, Teller teller, People people) {
    this.tables = tables;
    this.teller = teller;
    this.people = people;
  }

  final Set<String> everWithdrawn = new HashSet<>();

  /** The date of each purge that was begun and not refused. */
  final List<LocalDate> purgedBefore = new ArrayList<>();

  /**
   * Notes the outcomes as they stand, since a purge removes them, and checks those that are new.
   */
  void noteOutcomes() {
    Set<String> seen = new HashSet<>();
    List<Recorded> changed = new ArrayList<>();
    tables
        .select(
            "SELECT fields, CASE WHEN may_be_charged THEN 'in_doubt' ELSE outcome END, COALESCE(reason, ''), workflow_id FROM entry_now")
        .map(
            (row, context) ->
                new Recorded(
                    Json.read(row.getString(1)).path("tag").asText(),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4)))
        .forEach(
            entry -> {
              assertThat(seen.add(entry.tag())).as("stored once: %s", entry).isTrue();
              if (!entry.equals(entries.put(entry.tag(), entry))) {
                changed.add(entry);
              }
            });
    changed.forEach(
        entry ->
            assertThat(isJustified(teller.debits.get(entry.tag()), entry))
                .as("%s is rightly %s", teller.debits.get(entry.tag()), entry)
                .isTrue());
  }

  /** Those that now have this outcome. */
  List<Debit> with(String outcome) {
    return teller.debits.values().stream().filter(debit -> is(debit, outcome)).toList();
  }

  List<Debit> tried() {
    return Stream.concat(with("collected").stream(), with("rejected").stream()).toList();
  }

  boolean isOnRecord(Debit debit) {
    return tables
        .select("SELECT 1 FROM entry_now WHERE fields LIKE ?", "%\"" + debit.tag() + "\"%")
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  private boolean is(Debit debit, String outcome) {
    return entries.containsKey(debit.tag()) && entries.get(debit.tag()).outcome().equals(outcome);
  }

  private boolean isJustified(Debit debit, Recorded entry) {
    return switch (entry.outcome()) {
      case "pending", "in_doubt" -> true;
      case "collected" -> teller.charged().contains(debit);
      case "rejected" -> teller.named.contains(debit);
      case "cancelled" ->
          people.unwanted.contains(entry.workflowId()) || people.reviewers.leftOut.contains(debit);
      case "skipped" ->
          teller.repeats.justifies(debit, entry.reason(), tried())
              || isRightlySkipped(debit, entry.reason());
      case "invalid" -> isRightlyInvalid(debit, entry.reason());
      default -> false;
    };
  }

  private boolean isRightlySkipped(Debit debit, String reason) {
    if (reason.startsWith("on hold")) {
      return people.held.contains(debit.user());
    }
    if (reason.startsWith("its first date was purged")) {
      // A debt with a reference may have been listed again since the date that was purged.
      return purgedBefore.stream()
          .anyMatch(date -> debit.reference() != null || debit.due().isBefore(date));
    }
    if (reason.equals(BatchCutter.REPEATED)) {
      return others(debit)
          .anyMatch(
              other ->
                  other.list().equals(debit.list())
                      && debit.isTwinOf(other)
                      && !is(other, "invalid")
                      && !debit.isTwinWithAnotherAmount(other));
    }
    return others(debit)
        .filter(
            other ->
                debit.isTwinOf(other)
                    && reason.endsWith(" " + entries.get(other.tag()).workflowId()))
        .anyMatch(
            other ->
                isForACharge(reason)
                    ? teller.mayCountAgainst(other, debit)
                    : isForAnOpenCall(reason)
                        ? is(other, "in_doubt")
                        : reason.startsWith("already rejected")
                            && is(other, "rejected")
                            && other.date().equals(debit.date())
                            && other.name().equals(debit.name())
                            && !people.reviewers.handStarted.contains(debit.list()));
  }

  /** A submitted entry counts as in doubt here, since it keeps others out in the same way. */
  private static boolean isForAnOpenCall(String reason) {
    return reason.startsWith("in doubt") || reason.startsWith("submitted");
  }

  private boolean isRightlyInvalid(Debit debit, String reason) {
    if (reason.equals(ListSorter.OTHER_USER)) {
      return others(debit)
          .filter(other -> other.user() != debit.user() && debit.hasReferenceOf(other))
          .anyMatch(
              other ->
                  other.list().equals(debit.list())
                      || Stream.of("pending", "in_doubt", "collected")
                          .anyMatch(outcome -> is(other, outcome)));
    }
    return Objects.equals(debit.cents(), 0)
        || others(debit)
            .anyMatch(
                other -> other.list().equals(debit.list()) && debit.isTwinWithAnotherAmount(other));
  }

  private Stream<Debit> others(Debit debit) {
    return teller.debits.values().stream()
        .filter(other -> !other.equals(debit) && entries.containsKey(other.tag()));
  }

  /** Once everything has ended. */
  void check(Ledger ledger) {
    noteOutcomes();
    List<Debit> charged = teller.charged();
    assertThat(entries.keySet()).as("entries on record").isEqualTo(teller.debits.keySet());
    assertThat(with("collected"))
        .as("collected, against charged")
        .containsExactlyInAnyOrderElementsOf(charged);
    assertThat(count("SELECT SUM(collected) FROM batch_now")).isEqualTo(charged.size());
    assertThat(
            count(
                "SELECT SUM(collected + rejected + invalid + skipped + cancelled) FROM batch_now"))
        .isEqualTo(count("SELECT SUM(total) FROM batch_now"))
        .isEqualTo(teller.debits.size());
    assertThat(count("SELECT COUNT(*) FROM attempt WHERE state <> 'settled'")).isZero();
    Amounts amounts = ledger.read(tx -> BatchAmounts.where(tx, "TRUE"));
    for (Outcome outcome : Outcome.values()) {
      long cents =
          with(outcome.word()).stream()
              .map(Debit::cents)
              .filter(Objects::nonNull)
              .mapToLong(each -> each)
              .sum();
      assertThat(amounts.byCurrency(outcome::equals).getOrDefault("EUR", BigDecimal.ZERO))
          .as("the sum that is %s", outcome)
          .isEqualByComparingTo(BigDecimal.valueOf(cents, 2));
    }
    people.reviewers.checkDays();
    checkShortfalls(ledger);
  }

  /**
   * Promise 5: a date with no shortfall has no invalid entry, and no skip that may have cost money.
   */
  private void checkShortfalls(Ledger ledger) {
    new Shortfalls(ledger).tidy();
    Set<LocalDate> dates =
        new Shortfalls(ledger).all().stream().map(Shortfall::date).collect(toSet());
    assertThat(
            Stream.concat(
                with("invalid").stream(), with("skipped").stream().filter(this::mayBeOwed)))
        .filteredOn(debit -> !wasDealtWith(debit))
        .as("left out, with shortfalls on %s", dates)
        .allMatch(debit -> dates.contains(debit.date()));
  }

  /** Whether its debt was withdrawn, sent by another list, or taken up by a recollect. */
  private boolean wasDealtWith(Debit left) {
    boolean invalid = is(left, "invalid");
    Predicate<Debit> same =
        other ->
            teller.repeats.isSameDebt(left, other)
                || (invalid && left.reference() == null && other.user() == left.user());
    return Stream.concat(Stream.of(left), others(left).filter(same))
            .anyMatch(one -> everWithdrawn.contains(one.reference()))
        || others(left)
            .filter(same)
            .anyMatch(
                other ->
                    invalid
                        ? other.user() == left.user() && tried().contains(other)
                        : (teller.repeats.isCopy(other) && !is(other, "cancelled"))
                            || (is(other, "collected")
                                && !entries
                                    .get(left.tag())
                                    .reason()
                                    .endsWith(" " + entries.get(other.tag()).workflowId())));
  }

  private boolean mayBeOwed(Debit skipped) {
    String reason = entries.get(skipped.tag()).reason();
    boolean forACharge = isForACharge(reason) || isForAnOpenCall(reason);
    return (forACharge || reason.equals(BatchCutter.REPEATED))
        && !teller.repeats.isCopy(skipped)
        && others(skipped)
            .filter(
                other ->
                    skipped.hasReferenceOf(other) && Objects.equals(skipped.cents(), other.cents()))
            .noneMatch(same -> !forACharge || is(same, "collected") || teller.repeats.isCopy(same));
  }

  private long count(String sql) {
    return tables.select(sql).map((row, context) -> row.getLong(1)).one();
  }

  private static boolean isForACharge(String reason) {
    return reason.startsWith("already collected") || reason.startsWith("charged and returned");
  }
}
