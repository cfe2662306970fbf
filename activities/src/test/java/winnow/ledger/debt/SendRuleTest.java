package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;
import static winnow.ledger.again.RecollectChoice.Pick.CANCELLED;
import static winnow.ledger.again.RecollectChoice.Pick.REJECTED;
import static winnow.ledger.again.RecollectChoice.Pick.RETURNED;
import static winnow.ledger.again.RecollectChoice.Pick.SKIPPED;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.ledger.operator.Approvals;
import winnow.ledger.operator.Holds;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfalls;
import winnow.provider.Attempt;
import winnow.statements.Question;
import winnow.statements.StatementLine;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.DebtView;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class SendRuleTest extends DebtCase {
  @Test
  void aTransferStopsARetryThoughTheDebtWasImportedBeforeItsLastTry() {
    retryAfterADay("AM04");
    Attempt first = call(list("1:a=10"), SUCCESS);
    importAsPaid("1:a=10");
    assertThat(reconcile(returned(first))).isEqualTo("1 returned");
    bounce(recollect(named("a")), "AM04");
    StatementLine paid = settled("'reference': 'a', 'amount': 10, 'currency': 'EUR'");

    reconcile(
        new StatementLine(
            StatementLine.Kind.UNCLEAR,
            1,
            paid.ids(),
            paid.amount(),
            paid.currency(),
            null,
            null,
            List.of(),
            null,
            null,
            Question.TRANSFER));
    clock.advance(DAY);

    assertThat(debt("a").retryOn()).isNotNull();
    assertThat(dueRetries()).isEmpty();
  }

  private static int tryNumber(Attempt call) {
    return call.call().debits().get(0).tryNumber();
  }

  @Test
  void whatTheCustomerRefusedIsSentOnlyByNameAndOnceADay() {
    bounce(list("1:a=10"), "MD06");

    assertThat(leftOut(ofMonday(RETURNED))).containsExactly(Obstacle.STOPPED_BY_CUSTOMER);
    assertThat(debt("a").why()).startsWith("The customer refused");
    call(recollect(named("a")), rejecting("a", "no"));
    assertThat(leftOut(named("a", "b"))).containsExactly(Obstacle.SENT_TODAY, Obstacle.NO_DETAILS);
    clock.advance(DAY);
    assertThat(tryNumber(claim(recollect(named(" a "))))).isEqualTo(3);
  }

  @Test
  void aProvidersRejectionCanNeedAPersonOrPutTheUserOnHold() {
    call(list("1:a=10"), rejecting("a", "r08"));
    call(list("2:b=10"), rejecting("b", "AC04"));

    assertEnds(
        list("1:a=10, 2:c=10"),
        "skipped: " + Obstacle.STOPPED_BY_CUSTOMER.reason(),
        "skipped: on hold, by Winnow, after AC04");
  }

  @Test
  void threeFailuresWithANachaCodeEndRetriesAndRecollectsOfTheDate() {
    retryAfterADay("R01");
    bounce(list("1:a=10"), "R01");
    bounce(recollect(ofMonday(RETURNED)), "R01");
    clock.advance(DAY);
    assertThat(tryNumber(bounce(dueRetries().orElseThrow(), "R01"))).isEqualTo(3);
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(leftOut(ofMonday(RETURNED))).containsExactly(Obstacle.TRIED_THREE_TIMES);
    assertThat(leftOut(named("a"))).isEmpty();
  }

  @Test
  void aReturnedDebtWhoseRetryWasRejectedCanBeRecollectedOnce() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(Duration.ofHours(1)), DAY, Set.of());
    bounce(list("1:a=10"), "AM04");
    step(list("1:a=10"));
    assertThat(leftOut(ofMonday(SKIPPED))).containsExactly(Obstacle.RETURNED);
    pass(3600);
    call(dueRetries().orElseThrow(), rejecting("a", "AM04"));
    assertThat(leftOut(ofMonday(RETURNED))).isEmpty();

    assertThat(tryNumber(call(recollect(ofMonday(REJECTED)), rejecting("a", "AM04")))).isEqualTo(3);

    assertThat(leftOut(ofMonday(REJECTED))).containsExactly(Obstacle.RECOLLECT_REJECTED);
    assertThat(leftOut(ofMonday(RETURNED))).containsExactly(Obstacle.RECOLLECT_REJECTED);
  }

  @Test
  void everyListCountsTheEarlierTriesOfADebt() {
    shapes.put("request", "$debits");
    call(list("1:a, 2"), reply(200, "{'status': 'Error', 'errors': [{'user_id': 1}]}"));
    cancel(new OpenBatches(ledger()).batchesOf("w1").orElseThrow());
    call(list("2"), reply(200, "{'status': 'Error', 'errors': [{'user_id': 2}]}"));

    Attempt again = claim(list("1:a, 2, 3"));

    assertThat(Json.read(again.request().utf8()).findValuesAsText("try_number"))
        .containsExactly("2", "2", "1");
  }

  @Test
  void anImportBeforeTheReturnNeedsAPersonAndIsAShortfall() {
    retryAfterADay("AM04");
    Attempt call = call(list("1:a=10"), SUCCESS);
    importAsPaid("1:a=10");
    assertThat(debt("a").tries()).isOne();

    reconcile(returned(call));
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(leftOut(ofMonday(RETURNED))).containsExactly(Obstacle.PAID_ANOTHER_WAY);
    assertThat(shortfalls()).containsExactly("2027-01-04 paid_another_way 1");
    assertThat(new Shortfalls(ledger()).all().get(0).sendable().byName()).containsExactly("a");
    importAsPaid("1:a=10");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void anImportedChargeThatComesBackCanBeRecollected() {
    importAsPaid("1:a=10");
    reconcile(returned("'reference': 'a'"));

    assertThat(sent(claim(recollect(ofMonday(RETURNED))))).containsExactly("1:a");
  }

  @Test
  void aRetrySendsTheNewestDetailsAndWaitsIfTheyChangeBeforeItsClaim() {
    retryAfterADay("AM04");
    bounce(list(withMandate("first")), "AM04");
    step(list(withMandate("second")));
    clock.advance(DAY);
    BatchRef stale = dueRetries().orElseThrow();
    step(list(withMandate("third")));

    assertEnds(stale, "skipped: " + Obstacle.DETAILS_CHANGED.reason());
    assertThat(claim(dueRetries().orElseThrow()).request().utf8()).contains("third");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aRecollectWhoseDetailsChangeBeforeItsClaimIsAShortfall() {
    bounce(list(withMandate("first")), "AM04");
    BatchRef stale = recollect(ofMonday(RETURNED));
    step(list(withMandate("second")));

    assertEnds(stale, "skipped: " + Obstacle.DETAILS_CHANGED.reason());
    assertThat(shortfalls()).containsExactly("2027-01-04 details_changed 1");
    assertThat(call(recollect(named("a")), SUCCESS).request().utf8()).contains("second");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void nothingIsSentAgainWhileTheNewestListingIsInvalid() {
    retryAfterADay("AM04");
    bounce(list("1:a=50"), "AM04");
    step(list("1:a=0.00"));
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(leftOut(named("a"))).containsExactly(Obstacle.INVALID);
  }

  @Test
  void aRecollectSendsALowerAmountAndIsHeldForAHigherOne() {
    bounce(list("1:a=10"), "AM04");
    bounce(list("2:b=10"), "AM04");
    step(list("1:a=4, 2:b=11"));

    assertThat(claim(recollect(named("a"))).entries().get(0).amount()).hasToString("EUR 4.00");
    assertParked(recollect(named("b")), Cause.REVIEW, "1 debt with a higher amount");
  }

  @Test
  void whatWasCancelledInAHeldListIsHeldAgain() {
    BatchRef wrong = list("1:a=1000");
    BatchRef twin = list("1:a=10, 2:b=10");
    cancel(wrong);
    cancel(twin);

    assertParked(recollect(ofMonday(CANCELLED)), Cause.REVIEW, "cancelled in a list that was held");
  }

  @Test
  void aReleaseMakesAShortfallOfWhatWasSkippedAndIsStillOwed() {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    step(list("1:a=10, 1:b=10, 1:c=10"));
    withdraw("b");
    importAsPaid("1:c=10");
    assertThat(shortfalls()).isEmpty();

    Unblocked unblocked = new Holds(ledger()).release(List.of(UserId.of(1)), OPS).unblocked();

    assertThat(unblocked.advice()).endsWith("winnow recollect --reference a --note WHY");
    assertThat(shortfalls()).containsExactly("2027-01-04 unblocked 1");
    call(recollect(named("a")), SUCCESS);
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aDebtThatABankLineMayBeAboutIsNotSentUntilThatIsDecided() {
    retryAfterADay("AM04");
    bounce(list("1:a=10"), "AM04");
    assertThat(reconcile(returned("'reference': 'a', 'amount': 7"))).isEqualTo("1 unmatched");
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(leftOut(named("a"))).containsExactly(Obstacle.IN_QUESTION);
  }

  @Test
  void aCustomersRefusalCountsEvenAsTheDebitsSecondCode() {
    retryAfterADay("AM04");
    Attempt call = bounce(list("1:a=10"), "AM04");

    reconcile(returned("'code': 'MD06', 'debit_id': '" + debit(call, 0) + "'"));
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(debt("a"))
        .extracting(DebtView::code, DebtView::retryOn)
        .containsExactly("MD06", null);
  }

  @Test
  void anImportIsNotedAndRecordedWhicheverTryHoldsTheCharge() {
    Attempt first = abandon(list("1:a=10"));
    decide(first, Decision.CANCEL);
    call(list("1:a=10"), rejecting("a", "no"));
    reconcile(settled(first));

    importAsPaid("1:a=10");
    importAsPaid("1:a=10");
    reconcile(returned(first));

    assertThat(leftOut(ofMonday(RETURNED))).containsExactly(Obstacle.PAID_ANOTHER_WAY);
    assertThat(
            ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM act WHERE action = 'import'")))
        .isOne();
  }

  @Test
  void theRepeatOfAnEntryThatWasLeftOutAtApprovalIsHeld() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", new BigDecimal(5000)), Map.of(), 0, false, false);
    BatchRef wrong = list("1:a=1000, 1:a=1000, 2:b=9000");
    new Approvals(ledger()).approve(wrong.list(), new Approval("ann", null, List.of("a")));
    call(wrong, SUCCESS);

    assertParked(recollect(ofMonday(SKIPPED)), Cause.REVIEW, "cancelled");
  }

  @Test
  void aListThatIsHeldForATwinGivesNoDetails() {
    retryAfterADay("AM04");
    bounce(list(withMandate("good")), "AM04");
    list("2:b=10");
    assertParked(list(withMandate("wrong") + ", 2:b=1000"), Cause.REVIEW, "different amounts");
    clock.advance(DAY);

    assertThat(claim(dueRetries().orElseThrow()).request().utf8()).contains("good");
  }

  @Test
  void theAckOfARetryThatPromiseOneSkippedLasts() {
    retryAfterADay("AM04");
    bounce(list("1:a=10"), "AM04");
    clock.advance(DAY);
    call(list(TUESDAY, "1=10"), SUCCESS);
    step(dueRetries().orElseThrow());
    assertThat(shortfalls()).containsExactly("2027-01-05 other_debt 1");

    new Acks(ledger()).record(TUESDAY, OPS);

    assertThat(dueRetries()).isEmpty();
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aNamedDebtIsNotSentBeforeItsDueDate() {
    cancel(list(TUESDAY, "1:a=10"));
    assertThat(leftOut(named("a"))).containsExactly(Obstacle.DUE_LATER);

    clock.advance(DAY);

    assertThat(sent(claim(recollect(named("a"))))).containsExactly("1:a");
  }
}
