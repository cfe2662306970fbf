package winnow.ledger.debt;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.operator.Adoption;
import winnow.ledger.operator.Approvals;
import winnow.ledger.operator.Holds;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.provider.Attempt;
import winnow.statements.StatementLine;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.DebtView;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class DebtStateTest extends DebtCase {
  private String state(String reference) {
    return debt(reference).state().word();
  }

  @Test
  void aDebtGoesThroughItsStatesAndItsVersionRisesWithEach() {
    List<DebtView> seen = new ArrayList<>(List.of(debt("a")));
    BatchRef cancelled = list("1:a=10");
    seen.add(debt("a"));
    cancel(cancelled);
    seen.add(debt("a"));
    BatchRef list = list("1:a=10");
    Attempt call = claim(list);
    seen.add(debt("a"));
    recordReply(list, call, SUCCESS);
    seen.add(debt("a"));
    reconcile(settled(call));
    seen.add(debt("a"));
    reconcile(returned(call));
    seen.add(debt("a"));
    withdraw("a");
    seen.add(debt("a"));

    assertThat(seen)
        .extracting(debt -> debt.state().word())
        .containsExactly(
            "unknown",
            "waiting",
            "unsent",
            "sending",
            "collected",
            "settled",
            "failed",
            "withdrawn");
    assertThat(seen.stream().map(DebtView::version).toList()).isSorted().doesNotHaveDuplicates();
    assertThat(debt("a")).isEqualTo(seen.get(7));
    assertThat(seen.get(6))
        .extracting(DebtView::tries, DebtView::code, DebtView::why)
        .containsExactly(1, "AM04", "No retry is planned for it.");
  }

  @Test
  void aListThatWasHeldOrCancelledDoesNotSetTheAmountOfADebtThatHasAnother() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", BigDecimal.valueOf(100)), Map.of(), 0, false, false);
    call(list("1:a=19.90"), rejecting("a", "no"));
    BatchRef held = list("1:a=1990, 2:b=1990");
    assertThat(List.of(debt("a").amount(), debt("b").amount())).containsExactly("19.90", "1990.00");

    cancel(held);
    call(list("2:b=19.90"), SUCCESS);

    assertThat(List.of(debt("a").amount(), debt("b").amount(), state("b")))
        .containsExactly("19.90", "19.90", "collected");
  }

  @Test
  void aListingThatWasApprovedAndSentCountsThoughAnotherBatchWasCancelledInReview() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", BigDecimal.valueOf(100)), Map.of(), 0, false, false);
    batchSize = 1;
    call(list("2:a=10"), rejecting("a", "no"));
    BatchRef held = list(TUESDAY, "1:b=1990, 2:a=8");
    cancel(held.batch(1));
    new Approvals(ledger()).approve(held.list(), new Approval("ann", null, List.of()));
    clock.advance(DAY);

    call(held.batch(2), rejecting("a", "no"));

    assertThat(debt("a").amount()).isEqualTo("8.00");
  }

  @Test
  void anApprovedListingCountsBeforeItIsSentThoughAnotherBatchWasCancelledInReview() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", BigDecimal.valueOf(100)), Map.of(), 0, false, false);
    batchSize = 1;
    call(list("2:a=10"), rejecting("a", "no"));
    BatchRef held = list(TUESDAY, "1:b=1990, 2:a=8");
    cancel(held.batch(1));
    assertThat(debt("a").amount()).isEqualTo("10.00");

    new Approvals(ledger()).approve(held.list(), new Approval("ann", null, List.of()));

    assertThat(debt("a").amount()).isEqualTo("8.00");
  }

  @Test
  void aPurgeAndAnAdoptionKeepTheStateAndNeverLowerTheVersion() {
    bounce(list("1:a=10"), "MD06");
    call(list("2:b=10"), SUCCESS);
    call(list("3:c=10"), rejecting("c", "Jo Smith has no funds"));
    withdraw("d");
    long before = debt("c").version();
    clock.advance(DAY);

    purgeBefore(TUESDAY);

    assertThat(Stream.of("a", "b", "c", "d").map(this::state))
        .containsExactly("failed", "collected", "unknown", "withdrawn");
    assertThat(debt("a"))
        .extracting(DebtView::userId, DebtView::code, DebtView::amount)
        .containsExactly(null, "MD06", "10.00");
    long purged = debt("c").version();
    assertThat(purged).isGreaterThan(before);
    new Adoption(ledger()).adopt(OPS);
    assertThat(debt("c").version()).isGreaterThan(purged);
  }

  @Test
  void aCodeHoldsNoAccountData() {
    call(
        list(withMandate("M-SECRET")),
        rejecting("a", "m-secret of DE89370400440532013000 is closed"));

    assertThat(debt("a").code()).isEqualTo("[...] of [...] is closed");
  }

  @Test
  void aPaidOrWithdrawnDebtEndsAShortfallAboutSendingIt() {
    step(list("1:a=0, 2:b=0, 3:c=0"));
    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 3");

    call(list("1:a=5"), SUCCESS);
    withdraw("b");

    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 1");
  }

  @Test
  void anotherAmountOrUserAfterTheChargeStaysAShortfall() {
    call(list("1:a=10, 2:b=10"), SUCCESS);

    step(list("1:a=12, 3:b=10"));
    withdraw("a", "b");
    new Shortfalls(ledger()).tidy();

    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 1", "2027-01-04 other_amount 1");
  }

  @Test
  void anotherAmountStaysAShortfallWhenALaterChargeOfTheFirstIsReturned() {
    Attempt first = abandon(list("1:a=10"));
    step(list("1:a=12"));
    decide(first, Decision.COLLECTED);
    new Shortfalls(ledger()).tidy();

    reconcile(returned(first));
    new Shortfalls(ledger()).tidy();

    assertThat(shortfalls()).containsExactly("2027-01-04 other_amount 1");
  }

  @Test
  void aReferenceThatComesAgainAfterAWeekIsAShortfall() {
    call(daily(MONDAY, "1:a=10"), SUCCESS);
    clock.advance(DAY.multipliedBy(4));
    step(daily(MONDAY.plusDays(4), "1:a=10"));
    clock.advance(DAY.multipliedBy(6));
    step(daily(MONDAY.plusDays(10), "1:a=10"));
    assertThat(shortfalls()).isEmpty();

    clock.advance(DAY.multipliedBy(7));
    step(daily(MONDAY.plusDays(17), "1:a=10"));

    assertThat(shortfalls()).containsExactly("2027-01-21 reused 1");
  }

  @Test
  void aMonthlyReferenceIsAShortfallEvenAfterAPurge() {
    call(daily(MONDAY, "1:a=10"), SUCCESS);
    clock.advance(DAY.multipliedBy(28));
    purgeBefore(MONDAY.plusDays(27));

    step(daily(MONDAY.plusDays(28), "1:a=10"));

    assertThat(shortfalls()).containsExactly("2027-02-01 reused 1");
  }

  @Test
  void aShortfallOffersOnlyARecollectThatWouldSendSomething() {
    call(list("1=10, 2:b=10"), SUCCESS);
    step(list("1=20, 2:b=20"));

    assertThat(new Shortfalls(ledger()).all().get(0).sendable())
        .isEqualTo(new Shortfall.Sendable(Set.of(), true, List.of()));
  }

  @Test
  void aReferenceWithThousandsOfEntriesIsOneDebt() {
    batchSize = 5000;
    call(list(String.join(",", Collections.nCopies(3000, "1:a=10"))), rejecting("a", "no"));

    assertThat(ledger().<Debt>read(tx -> new Debts(tx).of("a")).entries()).hasSize(2);
    assertThat(sent(claim(recollect(ofMonday(RecollectChoice.Pick.SKIPPED)))))
        .containsExactly("1:a");
  }

  @Test
  void aMonthlyReferenceThatNoListWillSendAgainIsAShortfall() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY), DAY.multipliedBy(9), Set.of());
    call(daily(MONDAY, "1:a=10"), rejecting("a", "AM04"));
    call(daily(MONDAY, "2:b=10"), rejecting("b", "MS02"));
    clock.advance(DAY);
    call(dueRetries().orElseThrow(), rejecting("a", "AM04"));
    clock.advance(DAY.multipliedBy(27));

    step(daily(MONDAY.plusDays(28), "1:a=10, 2:b=25"));

    assertThat(shortfalls()).containsExactly("2027-02-01 other_amount 1", "2027-02-01 reused 1");
  }

  @Test
  void anApprovalMakesAListCountAndRaisesTheVersion() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", BigDecimal.valueOf(100)), Map.of(), 0, false, false);
    call(list("1:a=10"), rejecting("a", "no"));
    BatchRef held = list("1:a=1000");
    long before = debt("a").version();

    new Approvals(ledger()).approve(held.list(), new Approval("ann", null, List.of()));

    assertThat(debt("a").amount()).isEqualTo("1000.00");
    assertThat(debt("a").version()).isGreaterThan(before);
  }

  @Test
  void withinAListTheEntryThatWasTakenGivesTheDetailsAndNotItsRepeat() {
    call(list(withMandate("taken") + ", " + withMandate("repeat")), rejecting("a", "no"));

    assertThat(claim(recollect(named("a"))).request().utf8())
        .contains("taken")
        .doesNotContain("repeat");
  }

  @Test
  void withinAListAValidEntryGivesTheDetailsThoughAnInvalidOneComesAfterIt() {
    call(list("1:a=10, 2:a=10"), rejecting("a", "no"));

    assertThat(sent(claim(recollect(named("a"))))).containsExactly("1:a");
  }

  @Test
  void whySaysNothingWhileAListWillSendTheDebt() {
    call(list("1:a=10"), rejecting("a", "no"));
    cancel(list("2:b=10"));
    assertThat(debt("a").why()).isEqualTo("No retry is planned for it.");
    assertThat(debt("b").why()).startsWith("Its last entry was cancelled (cancelled by");

    list("1:a=10");
    assertThat(debt("a").why()).isNull();

    new Holds(ledger()).hold(UserId.of(1), OPS);
    assertThat(debt("a").why()).isEqualTo("Its user is on hold.");
  }

  @Test
  void aRecollectIsHeldOnlyForAnEntryThatWasCancelledWhileItsListWasHeld() {
    review =
        new ReviewLimits(
            BigDecimal.ZERO, Map.of("EUR", BigDecimal.valueOf(100)), Map.of(), 0, false, false);
    batchSize = 1;
    cancel(list("3:free=10"));
    BatchRef held = list("1:a=10, 2:large=1990");
    cancel(held.batch(1));
    new Approvals(ledger()).approve(held.list(), new Approval("ann", null, List.of()));

    assertParked(recollect(named("a")), Cause.REVIEW, "somebody cancelled in a list that was held");
    assertThat(sent(claim(recollect(named("free"))))).containsExactly("3:free");
  }

  @Test
  void dueRetriesAreReadPastTheirFirstPage() {
    retryAfterADay("AM04");
    batchSize = 1000;
    Attempt call =
        call(
            list(
                IntStream.rangeClosed(1, Debts.AT_ONCE + 1)
                    .mapToObj(at -> at + ":inv" + at + "=10")
                    .collect(joining(", "))),
            SUCCESS);
    reconcile(
        IntStream.rangeClosed(0, Debts.AT_ONCE)
            .mapToObj(at -> returned("'code': 'AM04', 'debit_id': '" + debit(call, at) + "'"))
            .toArray(StatementLine[]::new));
    clock.advance(DAY);

    assertThat(ledger().read(RetryPlans::planned)).isEqualTo(new RetryPlans.Planned(501, TUESDAY));
    assertThat(sent(claim(dueRetries().orElseThrow()))).hasSize(501);
  }
}
