package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Holds;
import winnow.ledger.query.OpenBatches;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class ResendTest extends LedgerCase {
  @BeforeEach
  void declareIdempotency() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
  }

  private Attempt resend(BatchRef batch, Reply reply) {
    clock.advance(assertWaits(batch, "under the same key").atMost());
    return call(batch, reply);
  }

  @Test
  void aDoubtIsResentWithTheSameKeyAndBytesAndKeepsItsUsersMeanwhile() {
    BatchRef batch = list("1");
    Attempt first = call(batch, UNCLEAR);
    assertEnds(list("1"), "skipped: in doubt elsewhere, in w1");
    shapes.put("request", "{changed: .}");

    Attempt second = resend(batch, SUCCESS);

    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.request()).isEqualTo(first.request());
    assertEnds(batch, "collected");
    assertThat(events(EventType.ATTENTION_NEEDED)).isZero();
  }

  @Test
  void onlyAClearReplyToAResendEndsTheDoubt() {
    BatchRef batch = list("1, 2");
    Attempt first = call(batch, UNCLEAR);
    for (Reply reply : List.of(BUSY, UNAUTHORIZED, CLOSED, naming(""))) {
      assertThat(resend(batch, reply).id()).isEqualTo(first.id());
      assertThat(outcomes(batch)).containsOnly("in_doubt");
    }
    resend(batch, naming("1"));

    assertThat(outcomes(batch)).containsExactly("rejected", "pending");
  }

  @Test
  void nothingIsResentAfterGiveUpAfter() {
    BatchRef batch = list("1");
    call(batch, UNCLEAR);
    pass(3601);

    assertParked(batch, Cause.IN_DOUBT, "The time for resending it has passed");
  }

  @Test
  void noResendCanArriveAfterTheProviderHasForgottenTheKey() {
    resending = new Policy.Resending("bank", Duration.ofSeconds(40));
    BatchRef inTime = list("1");
    BatchRef tooLate = list("2");
    call(inTime, UNCLEAR);
    call(tooLate, UNCLEAR);

    pass(19);
    assertThat(claim(inTime).deadline()).isEqualTo("2027-01-04T10:00:40Z");
    pass(2);
    assertParked(tooLate, Cause.IN_DOUBT, "The time for resending it has passed");
  }

  @Test
  void idempotencyCountsOnlyIfItWasDeclaredAtTheClaim() {
    resending = null;
    BatchRef batch = list("1");
    claim(batch);
    closeLedger();
    declareIdempotency();
    pass(34);

    assertParked(batch, Cause.IN_DOUBT, "No reply was stored");
  }

  @Test
  void aKeyMeansNothingAtAnotherProvider() {
    BatchRef batch = list("1");
    call(batch, UNCLEAR);
    closeLedger();
    resending = new Policy.Resending("another bank", Duration.ofDays(1));
    pass(1);

    assertParked(batch, Cause.IN_DOUBT, "has changed");
  }

  @Test
  void aHoldOrACancelStopsAResendAndLeavesTheDoubt() {
    BatchRef held = list("1");
    BatchRef cancelled = list("2");
    call(held, UNCLEAR);
    Attempt attempt = call(cancelled, UNCLEAR);
    new Holds(ledger()).hold(UserId.of(1), OPS);
    new Cancellations(ledger()).cancel("w2", OPS);
    pass(1);

    assertParked(held, Cause.IN_DOUBT, "on hold");
    assertParked(cancelled, Cause.IN_DOUBT, "cancelled");
    assertThat(decide(attempt, Decision.COLLECTED).taken()).isTrue();
  }

  @Test
  void aDoubtThatWaitsForAPersonIsNeverResent() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    new Holds(ledger()).hold(UserId.of(1), OPS);
    pass(1);
    assertParked(batch, Cause.IN_DOUBT, "on hold");
    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);

    recordReply(batch, attempt, UNCLEAR);

    assertParked(batch, Cause.IN_DOUBT, "HTTP 500");
  }

  @Test
  void nobodyIsAskedAboutADoubtThatMayStillBeResent() {
    claim(list("1"));
    pass(34);
    assertThat(new OpenBatches(ledger()).open().get(0).parked()).isEmpty();

    pass(3600);
    assertThat(new OpenBatches(ledger()).open().get(0).parked()).isPresent();
  }

  @Test
  void anEarlierSendsLateRefusalSaysNothingOfALaterSend() {
    BatchRef batch = list("1, 2");
    Attempt first = abandon(batch);
    resend(batch, UNCLEAR);

    recordReply(batch, first, naming("1"));
    assertThat(outcomes(batch)).containsOnly("in_doubt");

    pass(3600);
    assertThat(decide(first, Decision.RECHECK).message()).contains("stays parked");
  }

  @Test
  void norDoesItContradictALaterSendsSuccess() {
    BatchRef batch = list("1, 2");
    Attempt first = abandon(batch);
    resend(batch, SUCCESS);

    recordReply(batch, first, naming("1"));

    assertEnds(batch, "collected", "collected");
  }

  @Test
  void anEarlierSendsLateSuccessSettlesTheAttempt() {
    BatchRef batch = list("1");
    Attempt first = abandon(batch);
    pass(1);
    Attempt second = claim(batch);

    recordReply(batch, first, SUCCESS);
    recordReply(batch, second, UNAUTHORIZED);

    assertEnds(batch, "collected");
  }

  @Test
  void inAnOutageNewBatchesWaitBehindTheResends() {
    pauseAfter = 2;
    BatchRef first = list("1");
    call(first, UNCLEAR);
    call(list("2"), UNCLEAR);
    BatchRef next = list("3");
    assertWaits(next, "until a resend gets one");

    resend(first, SUCCESS);

    assertThat(sent(claim(next))).containsExactly("3");
  }

  @Test
  void aResendWaitsForRetryAfter() {
    BatchRef batch = list("1");
    Reply later = new Reply(503, UNCLEAR.body(), Duration.ofMinutes(5));
    call(batch, later);
    assertThat(assertWaits(batch, "").atMost()).isGreaterThanOrEqualTo(Duration.ofMinutes(5));

    resend(batch, later);
    assertThat(assertWaits(batch, "").atMost()).isGreaterThanOrEqualTo(Duration.ofMinutes(5));
  }

  @Test
  void aDoubtIsNotResentOnceAnotherListTurnsOutToHaveChargedItsUser() {
    Attempt misread = call(list("1"), reply(200, "{'status': 'Error', 'done': true}"));
    BatchRef second = list("1");
    call(second, UNCLEAR);
    shapes.putAll(Map.of("accepted", ".done", "refused", "false"));
    decide(misread, Decision.RECHECK);
    pass(5);

    assertParked(second, Cause.IN_DOUBT, "collected by another call");
  }
}
