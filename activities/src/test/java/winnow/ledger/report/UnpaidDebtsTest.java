package winnow.ledger.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.bank.BankCase;
import winnow.ledger.operator.Imports;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

class UnpaidDebtsTest extends BankCase {
  /** As in "1:a EUR 5.00 rejected". */
  private List<String> unpaid(LocalDate from, LocalDate to) {
    List<String> debts = new ArrayList<>();
    ReportSnapshot.read(
        ledger(),
        from,
        to,
        snapshot ->
            snapshot.forEachUnpaidDebt(
                debt ->
                    debts.add(
                        debt.entry().userId()
                            + (debt.entry().reference() == null
                                ? ""
                                : ":" + debt.entry().reference())
                            + debt.entry().money().map(money -> " " + money).orElse("")
                            + " "
                            + debt.standing().word()
                            + (debt.retryOn() == null ? "" : " until " + debt.retryOn()))));
    return debts;
  }

  private List<String> unpaid() {
    return unpaid(MONDAY, MONDAY);
  }

  @Test
  void aDateThatWasRunTwiceHasEachDebtOnce() {
    String entries = "1, 2, 2, 3:c=5, 4:d=7, \"bad\", null, null";
    BatchRef first = daily(MONDAY, entries);
    call(first, reply(200, "{'status': 'Error', 'errors': [{'user_id': 2}, {'reference': 'd'}]}"));
    call(first.afterRound(1), SUCCESS);
    assertThat(step(daily(MONDAY, entries))).isInstanceOf(Step.Done.class);

    assertThat(unpaid())
        .containsExactlyInAnyOrder(
            "2 rejected", "4:d EUR 7.00 rejected", "bad invalid", "null invalid", "null invalid");
  }

  @Test
  void aDateWithMoreEntriesThanAreSortedAtOnceLosesAndRepeatsNone() {
    String entries = IntStream.range(0, 3400).mapToObj(String::valueOf).collect(joining(", "));
    for (int list = 0; list < 3; list++) {
      list(entries);
    }
    list(TUESDAY, entries);

    assertThat(unpaid()).hasSize(3400).doesNotHaveDuplicates();
  }

  @Test
  void aSkipForAnotherAmountIsStillOwedUnlessItsReferenceIsPaid() {
    call(list("1=10, 2:b=10"), SUCCESS);
    step(list("1=20, 2:b=20"));
    step(list("1=30"));
    step(list("1=10"));

    assertThat(unpaid()).containsExactly("1 EUR 20.00 skipped", "1 EUR 30.00 skipped");
  }

  @Test
  void anInvalidEntryThatWasCorrectedIsNoLongerOwed() {
    step(list("1=0, 2:b=0, 3:c=0, 4:d=0"));
    BatchRef corrected = list("1=5, 2:b=5, 3:c=5");
    call(corrected, rejecting("c", "no"));
    call(corrected.afterRound(1), SUCCESS);

    assertThat(unpaid()).containsExactly("3:c EUR 5.00 rejected", "4:d EUR 0.00 invalid");
  }

  @Test
  void aCallIsInDoubtOnlyOnceItsTimeIsUp() {
    claim(list("1"));
    list("1, 2");
    assertThat(unpaid()).containsExactly("1 on_its_way", "2 on_its_way");

    pass(34);
    assertThat(unpaid()).containsExactly("1 in_doubt", "2 on_its_way");
  }

  @Test
  void aReturnedDebtIsFollowedThroughItsRetriesOnLaterDates() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY, DAY), DAY.multipliedBy(28), Set.of());
    reconcile(returned(call(list("1:a=5"), SUCCESS)));
    assertThat(unpaid()).containsExactly("1:a EUR 5.00 returned until 2027-01-05");

    clock.advance(DAY);
    BatchRef retry = dueRetries().orElseThrow();
    Attempt call = claim(retry);
    assertThat(unpaid()).containsExactly("1:a EUR 5.00 on_its_way");
    recordReply(retry, call, rejecting("a", "AM04"));
    assertThat(List.of(unpaid(), unpaid(TUESDAY, TUESDAY), unpaid(MONDAY, TUESDAY)))
        .containsOnly(List.of("1:a EUR 5.00 rejected until 2027-01-06"));

    clock.advance(DAY);
    call(dueRetries().orElseThrow(), SUCCESS);
    assertThat(unpaid(MONDAY, TUESDAY)).isEmpty();
  }

  @Test
  void aDebtWithNoReferenceIsFollowedThroughItsCopies() {
    BatchRef monday = list("1=5");
    call(monday, reply(200, "{'status': 'Error', 'errors': [{'user_id': 1}]}"));
    clock.advance(DAY);
    BatchRef copy = copyOf(monday, ListKind.RECOLLECT);
    assertThat(unpaid(MONDAY, TUESDAY))
        .as("until its copy is sent")
        .containsExactly("1 EUR 5.00 rejected");

    call(copy, SUCCESS);
    assertThat(unpaid()).isEmpty();
  }

  @Test
  void aReferenceThatWasPaidAnotherWayOrBeforeAPurgeIsNotOwed() {
    BatchRef monday = list("1:a=5, 2:b=5");
    call(monday, rejecting("a", "no"));
    call(monday.afterRound(1), SUCCESS);
    clock.advance(DAY);
    new Imports(ledger(), rules()).record(feed("1:a"), TUESDAY, OPS);
    assertThat(unpaid()).isEmpty();

    purgeBefore(TUESDAY);
    assertThat(step(list(TUESDAY, "2:b=5"))).isInstanceOf(Step.Done.class);
    assertThat(unpaid(MONDAY, TUESDAY)).isEmpty();
  }
}
