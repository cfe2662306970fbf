package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListSorter;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

class NeverTwiceTest extends LedgerCase {
  @Test
  void aUserWhoWasChargedTodayIsSkippedAndTheRestGoOn() {
    call(list("1, 2"), SUCCESS);
    BatchRef second = list("3, \"2\"");

    assertThat(sent(call(second, SUCCESS))).containsExactly("3");
    assertEnds(second, "collected", "skipped: already collected by w1");
  }

  @Test
  void aUserWhomALaterListChargedBetweenTwoCallsIsSkipped() {
    BatchRef first = list("1, 2, 3");
    call(first, naming("1"));
    call(list("2"), SUCCESS);

    assertThat(sent(call(first.afterRound(1), SUCCESS))).containsExactly("3");
    assertEnds(first, "rejected", "skipped: already collected by w2", "collected");
  }

  @Test
  void aRepeatedActivityAnswersFromTheLedger() {
    BatchRef batch = list("1, 2");
    Attempt first = claim(batch);
    assertWaits(batch, "A call is in flight");

    recordReply(batch, first, naming("1"));
    Step.SendRest refused = (Step.SendRest) step(batch);
    assertThat(refused.left()).containsExactly(UserId.of(2));
    assertThat(step(batch)).isEqualTo(refused);

    assertThat(sent(call(batch.afterRound(1), SUCCESS))).containsExactly("2");
    assertEnds(batch, "rejected", "collected");
    assertThat(events(EventType.BATCH_FINISHED)).isOne();
  }

  @Test
  void aBareEntryIsANewDebtOnALaterDateButNotOnAnEarlierOne() {
    call(list("1"), SUCCESS);
    clock.set("2027-01-05T10:00:00Z");
    call(list(TUESDAY, "1, 2"), SUCCESS);

    assertEnds(list(MONDAY, "2"), "skipped: already collected by w2");
  }

  @Test
  void aBatchThatWasHeldUpCountsOnTheDayOfItsCall() {
    BatchRef late = list("1");
    clock.set("2027-01-05T10:00:00Z");
    call(late, SUCCESS);

    assertEnds(list(TUESDAY, "1"), "skipped: already collected by w1");
  }

  @Test
  void theWeekendsListsAndMondaysChargeAUserOnce() {
    clock.set("2027-01-02T10:00:00Z");
    BatchRef saturday = list(MONDAY.minusDays(2), "1");
    assertThat(assertWaits(saturday, "collection date is 2027-01-04").atMost())
        .isEqualTo(Duration.ofHours(38).plusMillis(1));

    clock.set("2027-01-04T00:00:00Z");
    call(saturday, SUCCESS);

    assertEnds(list(MONDAY.minusDays(1), "1"), "skipped: already collected by w1");
    assertEnds(list("1"), "skipped: already collected by w1");
  }

  @Test
  void aCallThatCrossesMidnightCountsOnTheLaterDay() {
    clock.set("2027-01-04T23:59:50Z");
    BatchRef answered = list("1");
    Attempt attempt = claim(answered);
    Attempt unanswered = call(list("2"), UNCLEAR);
    decide(unanswered, Decision.COLLECTED);
    pass(20);
    recordReply(answered, attempt, SUCCESS);

    assertEnds(
        list(TUESDAY, "1, 2"),
        "skipped: already collected by w1",
        "skipped: already collected by w2");
  }

  @Test
  void aClockThatIsSetBackDoesNotMoveAChargeToYesterday() {
    clock.set("2027-01-05T00:00:01Z");
    BatchRef batch = list(TUESDAY, "1");
    Attempt attempt = claim(batch);
    pass(-5);
    recordReply(batch, attempt, SUCCESS);
    pass(5);

    assertEnds(list(TUESDAY, "1"), "skipped: already collected by w1");
  }

  @Test
  void aChargeDoesNotCountOnTheDayItWasResolved() {
    Attempt attempt = call(list("1"), UNCLEAR);
    clock.set("2027-01-05T10:00:00Z");
    decide(attempt, Decision.COLLECTED);

    assertThat(sent(claim(list(TUESDAY, "1")))).containsExactly("1");
  }

  @Test
  void aReferenceIsCollectedOnceEverAndAUserMayOweTwoInADay() {
    assertThat(sent(call(list("1:a, 1:b"), SUCCESS))).containsExactly("1:a", "1:b");
    assertThat(sent(call(list("1:b, 1:c"), SUCCESS))).containsExactly("1:c");
    clock.set("2027-06-01T10:00:00Z");

    assertEnds(list(LocalDate.of(2027, 6, 1), "1:a"), "skipped: already collected by w1");
  }

  @Test
  void aBareEntryAndAReferencedOneMayBeOneDebt() {
    call(list("1, 2:a"), SUCCESS);

    assertEnds(
        list("1:b, 2"), "skipped: already collected by w1", "skipped: already collected by w1");
    assertThat(sent(claim(list("3, 3:c, 4:d, 4")))).containsExactly("3", "4:d");
  }

  @Test
  void aReferenceUnderAnotherUserIsInvalid() {
    BatchRef first = list("1:a, 2:a");
    assertThat(sent(claim(first))).containsExactly("1:a");

    assertThat(outcomes(first)).containsExactly("in_doubt", "invalid: " + ListSorter.OTHER_USER);
    assertEnds(list("3:a"), "invalid: " + ListSorter.OTHER_USER);
  }

  @Test
  void aBatchWaitsForALiveCallAndSkipsNobodyOnAGuess() {
    BatchRef first = list("1, 2");
    Attempt live = claim(first);
    BatchRef second = list("2, 3");

    assertWaits(second, "in a call of w1");
    assertThat(outcomes(second)).containsOnly("pending");

    recordReply(first, live, UNAUTHORIZED);
    assertThat(sent(call(second, SUCCESS))).containsExactly("2", "3");
    decide(live, Decision.RETRY);
    assertThat(sent(claim(first))).containsExactly("1");
  }

  @Test
  void aDoubtHoldsUpItsOwnUsersOnEveryDateAndNobodyElse() {
    claim(list("1, 2:a"));
    clock.set("2027-01-05T10:00:00Z");
    BatchRef next = list(TUESDAY, "1, 2:a, 2:b, 3");

    assertThat(sent(claim(next))).containsExactly("2:b", "3");
    assertThat(outcomes(next))
        .startsWith("skipped: in doubt elsewhere, in w1", "skipped: in doubt elsewhere, in w1");
  }

  @Test
  void onlyAPersonOrAServiceSendsARejectedEntryAgainThatDay() {
    call(list("1, 2:a"), naming("1, 2"));
    BatchRef daily = daily(MONDAY, "1, 2:a, 2:b");

    assertThat(sent(call(daily, UNAUTHORIZED))).containsExactly("2:b");
    assertThat(outcomes(daily)).startsWith("skipped: already rejected for this date in w1");
    assertThat(sent(call(list("1"), naming("1")))).containsExactly("1");

    claim(list("9")); // A doubt keeps Monday's entries in view.
    clock.set("2027-01-05T10:00:00Z");
    assertThat(sent(claim(daily(TUESDAY, "1")))).containsExactly("1");
  }

  @Test
  void ofManyClaimsAtOnceOneIsSent() {
    Claims claims = new Claims(ledger(), protocol());
    List<BatchRef> lists = Stream.generate(() -> list("1, 2")).limit(8).toList();
    try (Ledger other = Ledger.open(url(), ledger().policy(), clock)) {
      List<CompletableFuture<Claims.Result>> turns = new ArrayList<>();
      for (BatchRef batch : lists) {
        Claims worker = turns.size() % 2 == 0 ? claims : new Claims(other, protocol());
        turns.add(
            CompletableFuture.supplyAsync(
                () -> worker.claim(batch, null, null, null), work -> new Thread(work).start()));
      }

      assertThat(turns.stream().map(CompletableFuture::join))
          .filteredOn(Claims.Result.Send.class::isInstance)
          .hasSize(1);
    }
  }
}
