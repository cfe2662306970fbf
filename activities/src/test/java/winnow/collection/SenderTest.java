package winnow.collection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.http.NoTokenException;
import winnow.ledger.EventType;
import winnow.ledger.control.Brake;
import winnow.ledger.db.LedgerException;
import winnow.ledger.operator.Adoption;
import winnow.provider.Attempt;
import winnow.provider.Provider;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

class SenderTest extends LedgerCase {
  private final List<Attempt> calls = new ArrayList<>();
  private Runnable duringCall = () -> {};
  private NoTokenException noToken;
  private Sender sender;

  @BeforeEach
  void startSender() {
    Provider provider =
        () -> {
          if (noToken != null) {
            throw noToken;
          }
          return attempt -> {
            calls.add(attempt);
            duringCall.run();
            duringCall = () -> {};
            return answer(attempt, SUCCESS);
          };
        };
    sender = new Sender(ledger(), protocol(), provider, 2, new SimpleMeterRegistry());
  }

  private void sql(String statement) {
    ledger().change(tx -> tx.update(statement));
  }

  @Test
  void aReplyIsKeptInHandUntilTheLedgerIsBack() {
    BatchRef batch = list("1");
    duringCall = () -> sql("ALTER TABLE reply RENAME TO away");
    assertThatThrownBy(() -> sender.send(batch)).isInstanceOf(LedgerException.class);
    pass(600);
    assertThatThrownBy(() -> sender.send(batch)).isInstanceOf(LedgerException.class);

    sql("ALTER TABLE away RENAME TO reply");

    assertThat(sender.send(batch)).isInstanceOf(Step.Done.class);
    assertThat(outcomes(batch)).containsExactly("collected");
    assertThat(calls).hasSize(1);
    assertThat(events(EventType.ATTENTION_NEEDED)).isZero();
  }

  @Test
  void aReplyThatCannotBeStoredHoldsUpItsOwnBatchAndNoOther() {
    BatchRef stuck = list("1");
    duringCall = () -> sql("UPDATE attempt SET value_date = 'DAMAGED'");
    assertThatThrownBy(() -> sender.send(stuck)).hasMessageContaining("DAMAGED");
    BatchRef delayed = list("2");
    duringCall = () -> sql("ALTER TABLE reply RENAME TO away");
    assertThatThrownBy(() -> sender.send(delayed)).isInstanceOf(LedgerException.class);
    sql("ALTER TABLE away RENAME TO reply");

    assertThat(sender.send(list("3"))).isInstanceOf(Step.Done.class);
    assertThat(sender.send(delayed)).isInstanceOf(Step.Done.class);
    assertThatThrownBy(sender::recordUnstoredReplies).hasMessageContaining("DAMAGED");
  }

  @Test
  void aLedgerThatLostAnAttemptStopsEveryWorkerUntilItIsAdopted() {
    sender.send(list("1"));
    sql("DELETE FROM attempt");
    BatchRef again = list("1");

    assertThat(sender.send(again)).isInstanceOf(Step.Parked.class);
    assertWaits(again, "has lost attempt");
    new Brake(ledger()).resume(OPS);
    assertThat(sender.send(again)).isInstanceOf(Step.Parked.class);
    assertThat(calls).hasSize(1);

    new Adoption(ledger()).adopt(OPS);
    new Brake(ledger()).resume(OPS);
    assertThat(sender.send(list("2"))).isInstanceOf(Step.Done.class);
  }

  @Test
  void aClaimThatIsLostDuringItsCallPullsTheBrake() {
    BatchRef batch = list("1");
    duringCall =
        () -> {
          sql("DELETE FROM attempt");
          sql("UPDATE batch SET round = 0");
        };

    sender.send(batch);

    assertWaits(batch, "whose verdict was accepted");
  }

  @Test
  void aMissingTokenPutsNobodyInDoubt() {
    BatchRef batch = list("1");
    noToken = new NoTokenException("was not reached", true);
    sender.send(batch);
    assertWaits(batch, "No money moved");

    pass(1);
    noToken = new NoTokenException("answered HTTP 401", false);
    sender.send(batch);

    assertParked(batch, Cause.REFUSED, "Nothing was sent");
    assertThat(calls).isEmpty();
  }

  @Test
  void aStoppingWorkerStoresItsReplyAndClaimsNothingMore() {
    duringCall = sender::stop;
    assertThat(sender.send(list("1"))).isInstanceOf(Step.Done.class);
    BatchRef next = list("2");

    assertThat(sender.send(next)).isInstanceOf(Step.Waiting.class);
    assertThat(outcomes(next)).containsExactly("pending");
  }
}
