package winnow.ledger.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerIdentity;
import winnow.ledger.intake.ListSorter;
import winnow.provider.Attempt;
import winnow.provider.CallEntries;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;

class AdoptionTest extends LedgerCase {
  private Attempt adoptedAttempt(BatchRef batch) {
    String id = assertParked(batch, Cause.IN_DOUBT, "adopted").call().attempt();
    return new Attempt(
        id, 1, batch.list(), CallEntries.of(List.of()), ByteString.EMPTY, clock.instant());
  }

  @Test
  void aBatchThatTheLedgerDoesNotKnowIsNeverSent() {
    assertParked(BatchRef.of("elsewhere", false, MONDAY, 1), Cause.LEDGER, "another ledger");
  }

  @Test
  void adoptingExcusesEarlierEvidenceAndNoLater() {
    LedgerIdentity identity = new LedgerIdentity(ledger());
    identity.register("ours");
    Call lost = new Call("lost", 1, 1, clock.instant());
    assertThat(identity.isOnAnotherLedger("ours", clock.instant())).isFalse();
    assertThat(identity.isOnAnotherLedger("theirs", clock.instant())).isTrue();
    assertThat(identity.firstLacking(List.of(lost))).contains(lost);

    new Adoption(ledger()).adopt(OPS);

    assertThat(identity.isOnAnotherLedger("theirs", clock.instant())).isFalse();
    assertThat(identity.firstLacking(List.of(lost))).isEmpty();
    pass(1);
    assertThat(identity.isOnAnotherLedger("theirs", clock.instant())).isTrue();
    assertThat(identity.firstLacking(List.of(new Call("lost", 1, 1, clock.instant())))).isPresent();
  }

  @Test
  void adoptingPutsEachUnfinishedBatchInDoubtAndPullsTheBrake() {
    BatchRef finished = list("1");
    call(finished, SUCCESS);
    BatchRef unsent = list("2");
    BatchRef refused = list("3");
    Attempt before = call(refused, UNAUTHORIZED);

    assertThat(new Adoption(ledger()).adopt(OPS)).isEqualTo(2);

    assertEnds(finished, "collected");
    assertWaits(list("4"), "adopted by ops");
    assertThat(decide(before, Decision.RETRY).taken()).isFalse();
    new Brake(ledger()).resume(OPS);
    assertEnds(list("3"), "skipped: in doubt elsewhere, in w3");
    decide(adoptedAttempt(unsent), Decision.RETRY);
    assertThat(sent(claim(unsent))).containsExactly("2");
  }

  @Test
  void aReferenceThatTheLostLedgerCollectedIsNotCollectedAgain() {
    BatchRef batch = list("1:a");
    new Adoption(ledger()).adopt(OPS);
    new Brake(ledger()).resume(OPS);
    assertEnds(list("2:a"), "invalid: " + ListSorter.OTHER_USER);

    decide(adoptedAttempt(batch), Decision.COLLECTED);
    clock.set("2027-01-05T10:00:00Z");

    assertEnds(list(TUESDAY, "1:a"), "skipped: already collected by w1");
  }
}
