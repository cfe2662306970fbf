package winnow.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Approvals;
import winnow.workflows.Approval;

/** The people who approve or cancel held lists, and the check that no list slips past review. */
final class Reviewers {
  final Set<String> handStarted = new HashSet<>();

  /** The entries that somebody named in {@code without}. */
  final Set<Debit> leftOut = new HashSet<>();

  private final Set<String> approved = new HashSet<>();
  private final Ledger ledger;
  private final Teller teller;
  private final Dice dice;

  Reviewers(Ledger ledger, Teller teller, Dice dice) {
    this.ledger = ledger;
    this.teller = teller;
    this.dice = dice;
  }

  /** Approves a list, perhaps without one entry, and perhaps as the person who started it. */
  void approve(String list) {
    List<Debit> debits =
        teller.debits.values().stream().filter(debit -> debit.list().equals(list)).toList();
    String name = dice.chance(50) ? dice.pick(debits).name() : null;
    String by = dice.chance(15) ? "First" : "second";
    if (new Approvals(ledger)
        .approve(list, new Approval(by, null, Stream.ofNullable(name).toList()))
        .taken()) {
      if (by.equals("second") || !needsASecondPerson(list)) {
        approved.add(list);
      }
      debits.stream()
          .filter(debit -> debit.name().equals(name) || ("" + debit.user()).equals(name))
          .forEach(leftOut::add);
    }
  }

  private boolean needsASecondPerson(String list) {
    return limits().handStarted() && handStarted.contains(list);
  }

  /** For the entries of a first send. {@code unsent} are those of all lists that are in no call. */
  void checkAllowed(List<Debit> call, List<Debit> unsent) {
    for (Debit debit : call) {
      assertThat(Objects.equals(debit.cents(), 0)).as("an amount of zero").isFalse();
      assertThat(unsent)
          .as("unsent twins of %s with another amount", debit)
          .noneMatch(
              other ->
                  debit.isTwinWithAnotherAmount(other)
                      && (debit.hasReferenceOf(other) || debit.due().equals(other.due())));
      if (!approved.contains(debit.list())) {
        assertThat(needsASecondPerson(debit.list()))
            .as("%s went with no second person", debit)
            .isFalse();
        assertWithin(limits().entryOver(), List.of(debit));
      }
    }
  }

  /** What went without an approval keeps to each day's limits, however the lists arrived. */
  void checkDays() {
    teller.charged().stream()
        .filter(debit -> !approved.contains(debit.list()) && !teller.isImported(debit))
        .collect(groupingBy(Debit::date))
        .forEach(
            (date, charges) -> {
              // A debt that was returned and sent again on its date counts once.
              List<Debit> debits =
                  List.copyOf(
                      charges.stream()
                          .collect(
                              toMap(
                                  debit ->
                                      Arrays.<Object>asList(
                                          debit.user(), debit.reference(), debit.cents()),
                                  debit -> debit,
                                  (first, again) -> first))
                          .values());
              assertWithin(limits().dayOver(), debits);
              if (limits().dayEntriesOver() > 0) {
                assertThat(debits).hasSizeLessThanOrEqualTo((int) limits().dayEntriesOver());
              }
            });
  }

  private static void assertWithin(Map<String, BigDecimal> limit, List<Debit> debits) {
    if (!limit.isEmpty()) {
      assertThat(BigDecimal.valueOf(debits.stream().mapToLong(Debit::cents).sum(), 2))
          .as("sent without approval: %s", debits)
          .isLessThanOrEqualTo(limit.get("EUR"));
    }
  }

  private ReviewLimits limits() {
    return ledger.policy().review();
  }
}
