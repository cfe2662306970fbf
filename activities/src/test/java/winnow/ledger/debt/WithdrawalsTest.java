package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.Policy;
import winnow.ledger.operator.Holds;
import winnow.ledger.operator.Withdrawals;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfalls;
import winnow.provider.Attempt;
import winnow.workflows.Cause;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class WithdrawalsTest extends DebtCase {
  private static final String SKIPPED = "skipped: it is withdrawn";

  private Withdrawals.Result undo(String reference) {
    return new Withdrawals(ledger()).undo(List.of(reference), OPS);
  }

  private List<Overpayments.OnDate> overpaid() {
    return ledger().read(Overpayments::unseen);
  }

  /** What a receiver hears of one debt, in the order of its versions. */
  private List<String> announced(String reference) {
    return ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT body FROM event WHERE type = 'debts.changed'",
                    row -> Json.read(row.text("body"))))
        .stream()
        .flatMap(event -> event.path("data").path("debts").valueStream())
        .filter(debt -> debt.path("reference").asText().equals(reference))
        .sorted(Comparator.comparingLong(debt -> debt.path("version").asLong()))
        .map(
            debt ->
                debt.path("state").asText()
                    + (debt.path("retry_on").isNull() ? "" : " " + debt.path("retry_on").asText()))
        .toList();
  }

  @Test
  void noListSendsAWithdrawnDebtAndThatIsNoShortfall() {
    BatchRef waiting = list("1:a=10, 1:b=10");

    assertThat(withdraw("a", "later", "a").debts())
        .extracting(DebtView::state)
        .containsOnly(DebtState.WITHDRAWN)
        .hasSize(3);

    assertThat(sent(call(waiting, SUCCESS))).containsExactly("1:b");
    assertEnds(daily(MONDAY, "1:a=10, 2:later=10"), SKIPPED, SKIPPED);
    assertThat(leftOut(named("a"))).containsExactly(Obstacle.WITHDRAWN);
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void repeatingItRecordsNothingMore() {
    withdraw("a");

    assertThat(withdraw("a").changed()).isZero();
    assertThat(
            ledger()
                .<List<String>>read(
                    tx ->
                        tx.list(
                            "SELECT action, note FROM act",
                            row -> row.text("action") + " " + row.text("note"))))
        .containsExactly("withdraw a");
  }

  @Test
  void itCountsOnceTheChargeComesBackAndItsUndoLetsTheRetryGo() {
    retryAfterADay("AM04");
    Attempt call = call(list("1:a=10"), SUCCESS);
    assertThat(withdraw("a").debts().get(0).state()).isEqualTo(DebtState.COLLECTED);
    reconcile(settled(call), returned(call));
    clock.advance(DAY);
    assertThat(dueRetries()).isEmpty();
    assertThat(overpaid()).isEmpty();

    assertThat(undo("a").unblocked()).isEqualTo(Unblocked.NONE);

    assertThat(sent(claim(dueRetries().orElseThrow()))).containsExactly("1:a");
  }

  @Test
  void anUndoMakesAShortfallOfWhatWasSkipped() {
    withdraw("a");
    step(list("1:a=10"));

    assertThat(undo("a").unblocked().references()).containsExactly("a");

    assertThat(shortfalls()).containsExactly("2027-01-04 unblocked 1");
  }

  @Test
  void aDoubtThatHoldsOneIsNotResent() {
    resending = new Policy.Resending("bank", DAY);
    BatchRef list = list("1:a=10");
    call(list, UNCLEAR);
    withdraw("a");
    pass(60);

    assertParked(list, Cause.IN_DOUBT, "withdrawn");
  }

  @Test
  void aChargeByACallThatWasOpenIsOverpaidUntilItIsAcknowledged() {
    BatchRef list = list("1:a=10, 2:b=10");
    Attempt call = claim(list);
    assertThat(withdraw("a").debts().get(0).state()).isEqualTo(DebtState.SENDING);

    recordReply(list, call, SUCCESS);
    assertThat(overpaid()).containsExactly(new Overpayments.OnDate(MONDAY, 0, 1, List.of("a")));
    new Acks(ledger()).record(MONDAY, OPS);
    reconcile(settled(call));

    assertThat(overpaid()).isEmpty();
  }

  @Test
  void twoChargesThatContradictADecisionAreNotReportedTwice() {
    BatchRef first = list("1:a=10");
    Attempt lost = abandon(first);
    decide(lost, Decision.CANCEL);
    call(list("1:a=10"), SUCCESS);

    recordReply(first, lost, SUCCESS);

    assertParked(first, Cause.CONTRADICTED, "late reply");
    assertThat(debt("a").tries()).isEqualTo(2);
    assertThat(overpaid()).isEmpty();
  }

  @Test
  void aDebtThatWasAnnouncedAsUnknownIsAnnouncedAgainWhenItIsListedAsInvalid() {
    withdraw("a");
    undo("a");

    step(list("1:a=0"));

    assertThat(announced("a")).containsExactly("withdrawn", "unknown", "unsent");
  }

  @Test
  void eachChangeThatBillingNeedsIsAnnouncedOnce() {
    retryAfterADay("AM04");
    bounce(list("1:a=10"), "AM04");
    clock.advance(DAY);
    reconcile(settled(call(dueRetries().orElseThrow(), SUCCESS)));
    step(list("1:a=10, 2:invalid=0"));
    list(MONDAY.plusDays(3), "3:waits=10");
    withdraw("waits");
    undo("waits");

    assertThat(announced("a"))
        .containsExactly("collected", "failed 2027-01-05", "collected", "settled");
    assertThat(announced("invalid")).containsExactly("unsent");
    assertThat(announced("waits")).containsExactly("withdrawn", "waiting");
  }

  @Test
  void aWithdrawalDuringADoubtIsAnnouncedOnceTheDoubtEnds() {
    Attempt lost = abandon(list("1:a=10"));
    withdraw("a");
    assertThat(announced("a")).isEmpty();

    decide(lost, Decision.RETRY);

    assertThat(announced("a")).containsExactly("withdrawn");
  }

  @Test
  void aDebtThatWasBlockedTwiceIsAShortfallOnceBothCausesEnd() {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    step(list("1:a=10, 1:b=10"));
    withdraw("a", "b");

    assertThat(undo("b").unblocked()).as("while its user is on hold").isEqualTo(Unblocked.NONE);
    assertThat(new Holds(ledger()).release(List.of(UserId.of(1)), OPS).unblocked().references())
        .containsExactly("b");
    assertThat(undo("a").unblocked().references()).containsExactly("a");

    assertThat(shortfalls()).containsExactly("2027-01-04 unblocked 2");
  }

  @Test
  void anUndoBringsBackTheShortfallThatTheWithdrawalEnded() {
    step(list("1:a=0"));
    withdraw("a");
    new Shortfalls(ledger()).tidy();
    assertThat(shortfalls()).isEmpty();

    undo("a");

    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 1");
  }
}
