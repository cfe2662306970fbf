package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.debt.DebtCase;
import winnow.ledger.operator.Adoption;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Holds;
import winnow.ledger.operator.Imports;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.workflows.Cause;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class RetriesTest extends DebtCase {
  private static final Reply POOR = rejecting("a", "AM04");

  RetriesTest() {
    retries = policy(DAY, DAY);
  }

  private static RetryPolicy policy(Duration... after) {
    return new RetryPolicy(Set.of("am04"), List.of(after), Duration.ofDays(4), Set.of());
  }

  private BatchRef failOnce() {
    BatchRef first = list("1:a=10");
    call(first, POOR);
    return first;
  }

  private BatchRef nextDaysRetry() {
    clock.advance(DAY);
    return dueRetries().orElseThrow();
  }

  private void assertNoRetryComes() {
    clock.advance(DAY);
    assertThat(dueRetries()).isEmpty();
  }

  private List<String> losses() {
    return new Shortfalls(ledger())
        .all().stream()
            .flatMap(day -> day.entries().entrySet().stream())
            .filter(count -> count.getKey().word().startsWith("retry_"))
            .flatMap(
                count ->
                    Collections.nCopies(count.getValue().intValue(), count.getKey().text())
                        .stream())
            .toList();
  }

  @Test
  void aFailureIsRetriedAfterEachWaitAndNoMore() {
    BatchRef first = failOnce();
    assertThat(entries(first).get(0).retryOn()).isEqualTo(TUESDAY);
    assertThat(dueRetries()).isEmpty();

    BatchRef second = nextDaysRetry();
    reconcile(returned(call(second, SUCCESS)));
    BatchRef third = nextDaysRetry();
    call(third, POOR);

    assertNoRetryComes();
    assertThat(List.of(first, second, third))
        .flatExtracting(this::entries)
        .extracting(
            entry ->
                entry.tryNumber()
                    + " "
                    + entry.retryOn()
                    + " "
                    + entry.dueDate()
                    + " "
                    + entry.entry().amount())
        .containsExactly(
            "1 null 2027-01-04 EUR 10.00",
            "2 null 2027-01-04 EUR 10.00",
            "3 null 2027-01-04 EUR 10.00");
    assertThat(losses()).isEmpty();
  }

  @Test
  void onlyAReferenceThatFailedForAListedReasonWhileRetriesWereSetIsRetried() {
    retries = RetryPolicy.NONE;
    failOnce();
    closeLedger();
    retries = policy(DAY);
    call(list("2:b"), rejecting("b", "AM04 or so"));
    reconcile(returned(call(list("3"), SUCCESS)));

    assertNoRetryComes();
  }

  @Test
  void aFailureIsRetriedOnceWhateverIsRepeated() {
    BatchRef first = failOnce();
    clock.advance(DAY);
    BatchRef retry = dueRetries("run").orElseThrow();
    assertThat(dueRetries()).isEmpty();
    BatchRef twin = copyOf(first, ListKind.RETRY);
    call(retry, POOR);

    assertThat(dueRetries("run")).contains(retry);
    assertEnds(twin, "skipped: it was already sent again after this failure");
  }

  @Test
  void triesAreCountedWhoeverSentThemAndOnlyTheNewestFailureIsRetried() {
    failOnce();
    BatchRef overtaken = nextDaysRetry();
    call(list(TUESDAY, "1:a=10"), POOR);

    assertEnds(overtaken, "skipped: it was already sent again after this failure");
    assertThat(call(nextDaysRetry(), POOR).call().debits().get(0).tryNumber()).isEqualTo(3);
    assertNoRetryComes();
  }

  @Test
  void dailyListsSkipAReferenceWhileARetryIsPlannedAndAfterTheLast() {
    retries = policy(DAY);
    failOnce();
    BatchRef retry = nextDaysRetry();
    assertEnds(daily(TUESDAY, "1:a=10"), "skipped: a retry of it is planned");
    call(retry, POOR);
    clock.advance(DAY);

    assertEnds(daily(TUESDAY.plusDays(1), "1:a=10"), "skipped: it has had its last retry");
    assertThat(
            ledger()
                .read(tx -> Shortfalls.on(tx, TUESDAY.plusDays(1)))
                .count(ShortfallCause.OTHER_AMOUNT))
        .isZero();

    clock.advance(DAY);
    assertEnds(daily(TUESDAY.plusDays(2), "1:a=25"), "skipped: it has had its last retry");
    assertThat(
            ledger()
                .read(tx -> Shortfalls.on(tx, TUESDAY.plusDays(2)))
                .count(ShortfallCause.OTHER_AMOUNT))
        .isEqualTo(1);
  }

  @Test
  void aRetryIsScreenedByItsFirstTrysDate() {
    failOnce();
    call(list("1=10"), SUCCESS);

    assertEnds(nextDaysRetry(), "skipped: already collected by w2");
    assertThat(dueRetries()).isEmpty();
  }

  @Test
  void aSkippedRetryIsNoTryAndStaysDue() {
    failOnce();
    BatchRef listed = nextDaysRetry();
    new Holds(ledger()).hold(UserId.of(1), OPS);
    assertEnds(listed, "skipped: on hold, by ops");
    assertThat(dueRetries()).isEmpty();

    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);

    assertThat(claim(dueRetries().orElseThrow()).call().debits().get(0).tryNumber()).isEqualTo(2);
  }

  @Test
  void aRetryThatIsUnsentInTimeIsAShortfall() {
    failOnce();
    BatchRef late = nextDaysRetry();
    clock.advance(Duration.ofDays(3));

    assertEnds(late, "skipped: its retry is no longer due");
    assertThat(dueRetries()).isEmpty();
    assertThat(losses()).singleElement().asString().contains("retries.within");
  }

  @Test
  void aLowerLimitStopsARetryThatWasListedAlready() {
    failOnce();
    BatchRef retry = nextDaysRetry();
    closeLedger();
    retries = RetryPolicy.NONE;

    assertEnds(retry, "skipped: its retry is no longer due");
  }

  @Test
  void anotherAmountEndsTheRetriesAsAShortfall() {
    failOnce();
    clock.advance(DAY);

    assertEnds(daily(TUESDAY, "1:a=12"), "skipped: a retry of it is planned");

    assertThat(dueRetries()).isEmpty();
    assertThat(losses()).singleElement().asString().contains("another user, amount");
  }

  @Test
  void anotherAmountInAListThatStillWaitsEndsThemToo() {
    failOnce();
    BatchRef other = list(MONDAY.plusDays(3), "1:a=12");
    assertNoRetryComes();
    assertThat(losses()).as("while that list is on its way").isEmpty();
    cancel(other);
    assertThat(losses()).singleElement().asString().contains("another user, amount");
  }

  @Test
  void aCancelledRetryIsNotStartedAgain() {
    failOnce();
    new Cancellations(ledger()).cancel(nextDaysRetry(), "");

    assertThat(dueRetries()).isEmpty();
    assertThat(losses()).singleElement().asString().contains("cancelled");
  }

  @Test
  void aChargeOrAnImportEndsThemQuietly() {
    BatchRef first = failOnce();
    call(list("2:b"), rejecting("b", "AM04"));
    call(list("2:b"), SUCCESS);
    var unused = new Imports(ledger(), rules()).record(feed("1:a=10"), MONDAY, OPS);

    assertThat(entries(first).get(0).retryOn()).isNull();
    clock.advance(Duration.ofDays(5));
    assertThat(dueRetries()).isEmpty();
    assertThat(losses()).isEmpty();
  }

  @Test
  void theReturnOfAnImportedEntryIsNotRetried() {
    var unused = new Imports(ledger(), rules()).record(feed("1:a=10"), MONDAY, OPS);

    assertThat(reconcile(returned("'reference': 'a'"))).isEqualTo("1 returned");
    assertNoRetryComes();
  }

  @Test
  void anAdoptedLedgerRetriesNothingThatWasFirstTriedBeforeIt() {
    failOnce();
    Attempt charged = call(list("2:b"), SUCCESS);
    new Adoption(ledger()).adopt(OPS);
    reconcile(returned(charged));

    assertNoRetryComes();
    assertThat(losses()).hasSize(2).allMatch(why -> why.contains("adopted"));
  }

  @Test
  void aPlannedRetryStopsAPurgeAndAPurgeForgetsNoTry() {
    failOnce();
    BatchRef second = nextDaysRetry();
    assertThatThrownBy(() -> purgeBefore(TUESDAY)).hasMessageContaining("planned retry");
    call(second, POOR);
    purgeBefore(TUESDAY);

    clock.advance(DAY);
    call(list(TUESDAY.plusDays(1), "1:a=10"), POOR);

    assertNoRetryComes();
  }

  @Test
  void aRetryThatWouldOnlyBeDueTooLateIsAShortfallAtOnce() {
    retries = policy(Duration.ofDays(4));
    failOnce();

    assertThat(losses()).singleElement().asString().contains("retries.within");
  }

  @Test
  void aFailureWithAnotherAmountEndsTheRetries() {
    failOnce();
    call(list("1:a=12"), POOR);

    assertThat(losses()).singleElement().asString().contains("another user, amount");
    assertNoRetryComes();
  }

  @Test
  void anotherAmountInAListThatWasCancelledStopsNoRetry() {
    failOnce();
    BatchRef retry = nextDaysRetry();

    cancel(list(MONDAY.plusDays(3), "1:a=12"));

    assertThat(claim(retry).entries().get(0).amount()).hasToString("EUR 10.00");
  }

  @Test
  void theLateReturnOfAnEarlierTryPlansNothing() {
    BatchRef first = list("1:a=10");
    Attempt call = call(first, SUCCESS);
    reconcile(returned("'code': '', 'debit_id': '" + debit(call, 0) + "'"));
    pass(1);
    call(copyOf(first, ListKind.RECOLLECT), rejecting("a", "XX"));
    reconcile(returned(call));

    assertThat(bank(first)).containsExactly("returned AM04");
    assertNoRetryComes();
  }

  @Test
  void anotherAmountThatComesAfterTheRetryWasListedStopsIt() {
    failOnce();
    BatchRef retry = nextDaysRetry();
    BatchRef twin = daily(TUESDAY, "1:a=12");
    assertParked(retry, Cause.REVIEW, "different amounts");
    cancel(retry);

    assertEnds(twin, "skipped: it has had its last retry");
    assertThat(losses()).singleElement().asString().contains("another user, amount");
  }

  @Test
  void aFailureWithAnotherAmountIsAShortfallAndIsNotRetried() {
    failOnce();
    call(list("1:a=12"), POOR);

    assertThat(losses()).singleElement().asString().contains("another user, amount");
    assertNoRetryComes();
  }

  @Test
  void aFailureWhileRetriesAreOffEndsOneThatWasPlannedBefore() {
    failOnce();
    closeLedger();
    retries = RetryPolicy.NONE;
    call(list("1:a=10"), POOR);
    closeLedger();
    retries = policy(DAY, DAY);

    assertNoRetryComes();
  }
}
