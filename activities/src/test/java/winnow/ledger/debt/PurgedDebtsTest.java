package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.operator.Holds;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class PurgedDebtsTest extends DebtCase {
  @Test
  void aDebtThatWasSkippedForAHoldAndPurgedIsAShortfallOnceTheUserIsReleased() {
    Holds holds = new Holds(ledger());
    List<UserId> user = List.of(UserId.of(1));
    holds.hold(user, OPS);
    step(list("1:a=10"));
    step(list("1:a=10, 1:b=5"));
    withdraw("b");
    clock.advance(DAY);
    purgeBefore(TUESDAY);
    assertThat(shortfalls()).isEmpty();

    assertThat(holds.release(user, OPS).unblocked().advice())
        .contains("purged, and now a shortfall: 1 debt.");

    assertThat(shortfalls()).hasSize(1);
    boolean namesTheUser =
        ledger().read(tx -> tx.exists("SELECT 1 FROM shortfall WHERE held_user IS NOT NULL"));
    assertThat(namesTheUser).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDebtThatWasSkippedForAChargeWithNoReferenceIsNotSentOnceThatIsPurged(boolean cameBack) {
    if (cameBack) {
      bounce(list("1=10"), "AM04");
    } else {
      call(list("1=10"), SUCCESS);
    }
    BatchRef late = list("1:a=10");
    clock.advance(DAY);
    step(late);
    assertThat(leftOut(named("a"))).isEmpty();

    purgeBefore(TUESDAY);

    assertThat(leftOut(named("a"))).contains(Obstacle.PURGED);
    assertThat(leftOut(ofMonday(RecollectChoice.Pick.SKIPPED))).contains(Obstacle.PURGED);
  }
}
