package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.NewAttempt;
import winnow.ledger.store.Transitions;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;
import winnow.workflows.format.Json;

class RepliesTest extends LedgerCase {
  @Test
  void aCallWithNoReplyByItsDeadlineIsInDoubtAndPagesOnce() {
    BatchRef batch = list("1");
    Attempt attempt = claim(batch);
    pass(33);
    assertWaits(batch, "A call is in flight");
    pass(1);

    assertParked(batch, Cause.IN_DOUBT, "No reply was stored");
    recordReply(batch, attempt, UNCLEAR);
    assertParked(batch, Cause.IN_DOUBT, "HTTP 500");
    assertThat(outcomes(batch)).containsExactly("in_doubt");
    assertThat(events(EventType.ATTENTION_NEEDED)).isOne();
  }

  @Test
  void aBusyProviderIsTriedLessAndLessOftenThenLeftToAPerson() {
    BatchRef batch = list("1");
    List<Long> waits = new ArrayList<>();
    while (waits.stream().mapToLong(wait -> wait).sum() < 3600) {
      call(batch, BUSY);
      waits.add(assertWaits(batch, "No money moved").atMost().toSeconds());
      pass(waits.get(waits.size() - 1));
    }
    call(batch, BUSY);

    assertThat(waits).startsWith(1L, 2L, 4L, 8L).endsWith(300L, 89L);
    assertParked(batch, Cause.REFUSED, "give_up_after");
  }

  @Test
  void retryAfterIsHonouredUnlessItIsPastGivingUp() {
    BatchRef batch = list("1");
    call(batch, new Reply(429, ByteString.EMPTY, Duration.ofSeconds(90)));
    pass(89);
    assertWaits(batch, "10:01:30");
    pass(1);

    call(batch, new Reply(429, ByteString.EMPTY, Duration.ofHours(2)));
    assertParked(batch, Cause.REFUSED, "give_up_after");
  }

  @Test
  void aClosedBankMeansTheNextBusinessDayAndTwiceMeansAPerson() {
    clock.set("2027-01-08T10:00:00Z");
    BatchRef batch = list("1");
    call(batch, CLOSED);
    assertWaits(batch, "until Mon 2027-01-11 00:00:00");

    clock.set("2027-01-11T00:00:00Z");
    call(batch, CLOSED);
    assertParked(batch, Cause.REFUSED, "twice in a row");
  }

  @Test
  void theCalendarIsCheckedAgainBeforeEachCall() {
    hours = new BusinessCalendar.Hours(LocalTime.of(9, 0), LocalTime.of(16, 0));
    clock.set("2027-01-04T15:59:59Z");
    BatchRef batch = list("1, 2");
    call(batch, naming("1"));
    pass(1);

    assertWaits(batch.afterRound(1), "until Tue 2027-01-05 09:00:00");
  }

  @Test
  void aProviderThatChargesTheOthersIsNotCalledAgain() {
    othersCharged = true;
    BatchRef batch = list("1, 2");
    call(batch, naming("1"));

    assertEnds(batch, "rejected", "collected");
    assertEnds(list("2"), "skipped: already collected by w1");
  }

  @Test
  void aRequestThatCannotBeWrittenIsParkedUnsent() {
    shapes.put("request", "error(\"no amount\")");

    assertParked(list("1"), Cause.REFUSED, "provider.request failed");
  }

  @Test
  void aReplyThatIsStoredTwiceCountsOnce() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    BatchRef batch = list("1");
    Attempt attempt = call(batch, UNCLEAR);
    pass(1);

    recordReply(batch, attempt, UNCLEAR);

    assertThat(claim(batch).send()).isEqualTo(2);
  }

  @Test
  void aNightBetweenTwoThrottledCallsDoesNotCountTowardsGivingUp() {
    BatchRef batch = list("1");
    call(batch, BUSY);
    clock.advance(Duration.ofDays(1));

    call(batch, BUSY);

    assertWaits(batch, "429");
  }

  @Test
  void aLedgerThatLacksAnAttemptSendsNothingAndPullsTheBrake() {
    BatchRef batch = list("1");
    Call lost = new Call(UUID.randomUUID().toString(), 0, 1, clock.instant());
    Claims claims = new Claims(ledger(), protocol());
    assertThat(claims.look(batch)).isEmpty();

    assertThat(claims.claim(batch, null, null, lost)).isInstanceOf(Claims.Result.NoCall.class);
    assertThat(claims.look(batch)).get().asString().contains("The brake is on", lost.attempt());
  }

  @Test
  void aReplyForAnAttemptThatTheLedgerLacksPullsTheBrake() {
    BatchRef batch = list("1");
    Attempt attempt = claim(batch);
    ledger().change(tx -> tx.update("DELETE FROM attempt"));
    recordReply(batch, attempt, SUCCESS);

    assertWaits(list("2"), "has lost attempt " + attempt.id());
  }

  @Test
  void aBatchThatWasClaimedMeanwhileGetsNoSecondAttempt() {
    BatchRef batch = list("1");
    BatchRow stale = ledger().read(tx -> BatchRow.find(tx, batch)).orElseThrow();
    claim(batch);

    assertThatThrownBy(
            () -> ledger().write(tx -> Transitions.begin(tx, stale, NewAttempt.withoutRequest(1))))
        .hasMessageContaining("not allowed");
  }

  @Test
  void theEventOfAParkedBatchNamesItsCause() {
    call(list("1"), UNCLEAR);
    pass(1);
    call(list("2"), UNAUTHORIZED);

    List<String> causes =
        ledger()
            .read(
                tx ->
                    tx.list(
                        "SELECT body FROM event ORDER BY created_at",
                        row -> Json.read(row.text("body")).at("/data/cause").asText()));
    assertThat(causes).containsExactly("in_doubt", "refused");
  }
}
