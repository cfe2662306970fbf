package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

/** When a shortfall is noted, and what ends it. */
class ShortfallRuleTest extends DebtCase {
  private static final LocalDate NEXT_MONTH = MONDAY.plusDays(28);

  private void listAgainNextMonth(String entries) {
    clock.advance(DAY.multipliedBy(28));
    step(daily(NEXT_MONTH, entries));
  }

  @Test
  void aReusedReferenceOfAReturnedDebtEndsWithAWithdrawalOrATry() {
    bounce(daily(MONDAY, "1:a=10"), "MS03");
    bounce(daily(MONDAY, "2:b=10"), "MS03");
    listAgainNextMonth("1:a=10, 2:b=10");
    assertThat(shortfalls()).containsExactly("2027-02-01 reused 2");

    withdraw("a");
    assertThat(shortfalls()).containsExactly("2027-02-01 reused 1");

    call(recollect(named("b")), rejecting("b", "no"));
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aReusedReferenceDoesNotEndWithAWithdrawalThatCameFirstOrOfAPaidDebt() {
    call(daily(MONDAY, "1:a=10"), rejecting("a", "no"));
    call(daily(MONDAY, "2:b=10"), SUCCESS);
    withdraw("a");
    listAgainNextMonth("1:a=10, 2:b=10");

    withdraw("b");

    assertThat(shortfalls()).containsExactly("2027-02-01 reused 2");
  }

  @Test
  void aRejectedDebtThatComesAgainNextMonthIsSentAndIsNoShortfall() {
    call(daily(MONDAY, "1:a=10"), rejecting("a", "no"));
    clock.advance(DAY.multipliedBy(28));

    assertThat(sent(call(daily(NEXT_MONTH, "1:a=10"), SUCCESS))).containsExactly("1:a");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void anotherAmountEndsWhenTheDebtIsSentAgainAfterItsReturn() {
    Attempt first = call(list("1:a=10"), SUCCESS);
    step(list("1:a=8"));
    reconcile(returned(first));
    assertThat(shortfalls()).containsExactly("2027-01-04 other_amount 1");

    call(recollect(named("a")), SUCCESS);

    assertThat(debt("a").amount()).isEqualTo("8.00");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void anInvalidEntryIsNoProblemWhileItsOwnUsersEntryWaits() {
    step(list("1:a=0, 2:b=0"));

    list("1:a=5, 3:b=5");

    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 1");
  }

  @Test
  void anInvalidEntryStaysAShortfallWhenAnotherUsersChargeIsPurged() {
    BatchRef other = list("1:a=10");
    step(list(TUESDAY, "2:a=0"));
    call(other, SUCCESS);
    clock.advance(DAY);

    purgeBefore(TUESDAY);

    assertThat(shortfalls()).containsExactly("2027-01-05 invalid 1");
  }

  @Test
  void aSkipForAnOpenCallOutlastsThatCallsRejectionAndEndsWithARecollect() {
    BatchRef first = list("1:a=10");
    Attempt doubt = abandon(first);
    step(list("1:a=10"));
    decide(doubt, Decision.COLLECTED, "a");
    assertThat(shortfalls()).containsExactly("2027-01-04 unconfirmed 1");

    call(recollect(named("a")), rejecting("a", "no"));

    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aPaidDebtShowsTheAmountOfItsChargeAndNotOfItsNewestListing() {
    call(list("1:a=10"), SUCCESS);

    step(list("1:a=12"));

    assertThat(debt("a").amount()).isEqualTo("10.00");
  }
}
