package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.control.Brake;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.WorkflowResults;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class LateReplyTest extends LedgerCase {
  @Test
  void aLateReplySettlesTheDoubt() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    assertParked(batch, Cause.IN_DOUBT, "");

    recordReply(batch, attempt, SUCCESS);

    assertEnds(batch, "collected");
    assertThat(decide(attempt, Decision.RETRY).taken()).isFalse();
  }

  @Test
  void oneThatAgreesWithADecisionOrSaysNothingChangesNothing() {
    for (Reply reply : List.of(SUCCESS, UNCLEAR)) {
      BatchRef batch = list(reply.status() + "");
      Attempt attempt = abandon(batch);
      decide(attempt, Decision.COLLECTED);

      recordReply(batch, attempt, reply);

      assertEnds(batch, "collected");
    }
    assertThat(events(EventType.BATCH_FINISHED)).isEqualTo(2);
  }

  @Test
  void aSuccessAfterRetryIsBelievedAndNeedsAttention() {
    BatchRef batch = list("1:a");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.RETRY);

    recordReply(batch, attempt, SUCCESS);

    assertParked(batch, Cause.CONTRADICTED, "the decision retry, by ops");
    assertThat(events(EventType.ATTENTION_NEEDED)).isEqualTo(2);
    assertEnds(list("1"), "skipped: already collected by w1");
    assertThat(decide(attempt, Decision.RETRY).message()).contains("Only recheck applies");
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    assertEnds(batch, "collected");
  }

  @Test
  void aSuccessAfterCancelCorrectsTheOutcome() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.CANCEL);

    recordReply(batch, attempt, SUCCESS);

    assertThat(WorkflowResults.totals(ledger(), batch).summary())
        .isEqualTo("1 entry: 1 collected.");
    assertParked(batch, Cause.CONTRADICTED, "the decision cancel");
  }

  @Test
  void aRefusalAfterCollectedNeedsAttentionAndUndoesNoCharge() {
    BatchRef batch = list("1, 2");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.COLLECTED);

    recordReply(batch, attempt, naming("1"));

    assertParked(batch, Cause.CONTRADICTED, "the decision collected");
    assertThat(outcomes(batch)).containsOnly("collected");
  }

  @Test
  void oneThatNamesAnotherUserThanThePersonDidAddsAChargeAndUndoesNone() {
    othersCharged = true;
    BatchRef batch = list("1, 2");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.COLLECTED, "2");

    recordReply(batch, attempt, naming("1"));

    assertParked(batch, Cause.CONTRADICTED, "the decision collected");
    assertThat(outcomes(batch)).containsOnly("collected");
  }

  @Test
  void aChargeHeardOfDuringANewerCallCountsAsSoonAsThatCallEnds() {
    BatchRef batch = list("1, 2:a, 3");
    Attempt first = abandon(batch);
    decide(first, Decision.RETRY, "3");
    Attempt second = claim(batch.afterRound(1));

    recordReply(batch, first, SUCCESS);
    assertThat(outcomes(batch)).containsExactly("in_doubt", "in_doubt", "collected");
    assertThat(decide(first, Decision.RECHECK).message()).contains("must end first");
    recordReply(batch, second, UNAUTHORIZED);

    clock.set("2027-01-05T10:00:00Z");
    assertEnds(list("1"), "skipped: already collected by w1");
    assertEnds(list(TUESDAY, "2:a"), "skipped: already collected by w1");
    assertParked(batch, Cause.CONTRADICTED, "the decision retry");
    decide(first, Decision.RECHECK);
    assertEnds(batch, "collected", "collected", "collected");
  }

  @Test
  void aSecondContradictionDoesNotHideTheFirstOnesCharge() {
    BatchRef batch = list("1");
    Attempt first = abandon(batch);
    decide(first, Decision.RETRY);
    Attempt second = abandon(batch);
    decide(second, Decision.RETRY);
    Attempt third = claim(batch);

    recordReply(batch, second, SUCCESS);
    recordReply(batch, first, SUCCESS);
    recordReply(batch, third, BUSY);

    assertThat(outcomes(batch)).containsExactly("collected");
    assertParked(batch, Cause.CONTRADICTED, "");
  }

  @Test
  void aChargeThatIsOnRecordAlreadyIsNotAnnouncedAgain() {
    BatchRef batch = list("1");
    Attempt first = abandon(batch);
    decide(first, Decision.RETRY);
    call(batch, SUCCESS);

    recordReply(batch, first, SUCCESS);
    assertParked(batch, Cause.CONTRADICTED, "the decision retry");
    decide(first, Decision.RECHECK);

    assertEnds(batch, "collected");
    assertThat(events(EventType.BATCH_FINISHED)).isOne();
  }

  @Test
  void aNewerDoubtIsNotResentOnceAnEarlierCallIsKnownToHaveCharged() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    BatchRef batch = list("1");
    Attempt first = claim(batch);
    pass(3601);
    decide(first, Decision.RETRY);
    call(batch, UNCLEAR);

    recordReply(batch, first, SUCCESS);
    pass(1);

    assertParked(batch, Cause.IN_DOUBT, "contradicts a decision");
  }

  @Test
  void aSuccessForAPurgedListIsNotStoredAndPullsTheBrake() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.CANCEL);
    clock.advance(Duration.ofDays(1));
    new Purge(ledger(), TUESDAY).run(OPS);

    recordReply(batch, attempt, SUCCESS);

    assertThat(AttemptDetails.find(ledger(), attempt.id()).orElseThrow().replies()).isEmpty();
    assertThat(WorkflowResults.totals(ledger(), batch).cancelled()).isEqualTo(1);
    assertThat(new Brake(ledger()).reason().orElseThrow()).contains("purged batch");
  }
}
