package winnow.ledger.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.control.Brake;
import winnow.ledger.query.OpenBatches;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.advice.Remedy;

class StoppingTest extends LedgerCase {
  private static final String CANCELLED = "cancelled: cancelled by ops";

  @Test
  void aHoldKeepsOneUserOutOfEveryLaterClaimUntilItIsReleased() {
    BatchRef batch = list("1, 2, 3");
    call(batch, naming("1"));
    new Holds(ledger()).hold(UserId.of("2"), OPS);

    call(batch.afterRound(1), SUCCESS);
    assertEnds(batch, "rejected", "skipped: on hold, by ops", "collected");

    new Holds(ledger()).release(List.of(UserId.of(2)), OPS);
    assertThat(sent(claim(list("2")))).containsExactly("2");
  }

  @Test
  void theBrakeStopsNewClaimsAndLetsACallFinish() {
    BatchRef calling = list("1");
    Attempt attempt = claim(calling);
    BatchRef next = list("2");

    new Brake(ledger()).pause(OPS);
    assertWaits(next, "paused by ops");
    recordReply(calling, attempt, SUCCESS);
    assertEnds(calling, "collected");

    new Brake(ledger()).resume(OPS);
    assertThat(sent(claim(next))).containsExactly("2");
  }

  @Test
  void theBrakePullsItselfAfterEnoughBadCallsInARow() {
    pauseAfter = 2;
    call(list("1"), UNCLEAR);
    call(list("2"), SUCCESS);
    call(list("3"), UNAUTHORIZED);
    call(list("4"), UNCLEAR);
    BatchRef next = list("5");

    assertWaits(next, "2 calls in a row needed attention");
    assertThat(events(EventType.BRAKE_PULLED)).isOne();

    new Brake(ledger()).resume(OPS);
    call(next, UNCLEAR);
    assertThat(new Brake(ledger()).reason()).isEmpty();
  }

  @Test
  void aCancelReachesEveryBatchAndLetsCallsInFlightFinish() {
    batchSize = 2;
    BatchRef list = list("1, 2, 3, 4, 5, 6, 7, 8, 9");
    Attempt accepted = claim(list.batch(1));
    Attempt refused = claim(list.batch(2));
    Attempt turnedAway = claim(list.batch(3));
    call(list.batch(4), UNAUTHORIZED);

    new Cancellations(ledger()).cancel("w1", OPS);
    recordReply(list.batch(1), accepted, SUCCESS);
    recordReply(list.batch(2), refused, naming("3"));
    recordReply(list.batch(3), turnedAway, UNAUTHORIZED);

    assertThat(outcomes(list).subList(0, 3)).containsExactly("collected", "collected", "rejected");
    assertThat(outcomes(list).subList(3, 9)).containsOnly(CANCELLED);
    assertThat(new OpenBatches(ledger()).open()).isEmpty();
  }

  @Test
  void aCancelNeverEndsADoubt() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, UNCLEAR);

    new Cancellations(ledger()).cancel("w1", OPS);

    assertParked(batch, Cause.IN_DOUBT, "HTTP 500");
    assertThat(decide(attempt, Decision.RETRY).message())
        .contains("Nothing was changed", "cannot be sent again");
    assertThat(new OpenBatches(ledger()).open().get(0).advice(true).remedies())
        .extracting(Remedy::inShell)
        .anyMatch(line -> line.contains(" cancel "))
        .noneMatch(line -> line.contains(" retry "));
    assertThat(decide(attempt, Decision.CANCEL).message()).isEqualTo("Cancelled: 1 entry.");
    assertEnds(batch, CANCELLED);
  }

  @Test
  void aCancelledCallThatEndsUnclearIsLeftToAPersonAtOnce() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    BatchRef batch = list("1");
    Attempt attempt = claim(batch);
    new Cancellations(ledger()).cancel("w1", OPS);

    recordReply(batch, attempt, UNCLEAR);

    assertThat(events(EventType.ATTENTION_NEEDED)).isOne();
    assertParked(batch, Cause.IN_DOUBT, "HTTP 500");
  }

  @Test
  void aCancelThatDiedHalfWayStillStopsTheClaim() {
    BatchRef batch = list("1");
    ledger().change(tx -> tx.update("UPDATE batch SET stopped_by = 'ops'"));

    assertEnds(batch, CANCELLED);
  }
}
