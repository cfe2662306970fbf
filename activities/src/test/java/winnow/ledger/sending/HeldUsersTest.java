package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.control.Brake;
import winnow.ledger.operator.Holds;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/** A request is written before its claim, and holds can change in between. */
class HeldUsersTest extends LedgerCase {
  private static final String HELD = "skipped: on hold, by ops";

  private Claims claims() {
    return new Claims(ledger(), protocol());
  }

  private Attempt claim(BatchRef batch, PreparedCall prepared) {
    Attempt attempt = ((Claims.Result.Send) claims().claim(batch, prepared, null, null)).attempt();
    assertThat(Json.read(attempt.request().utf8()).findValuesAsText("user_id"))
        .isEqualTo(sent(attempt));
    recordReply(batch, attempt, SUCCESS);
    return attempt;
  }

  @Test
  void theRequestThatLeftAHeldUserOutIsTheOneThatIsSent() {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    BatchRef batch = list("1, 2");
    PreparedCall prepared = claims().prepare(batch);

    assertThat(claim(batch, prepared).id()).isEqualTo(prepared.attemptId.toString());
    assertEnds(batch, HELD, "collected");
  }

  @Test
  void aUserWhoIsPutOnHoldAfterTheRequestWasWrittenIsNotSent() {
    BatchRef batch = list("1, 2, 3");
    PreparedCall prepared = claims().prepare(batch);
    new Holds(ledger()).hold(UserId.of(2), OPS);

    assertThat(sent(claim(batch, prepared))).containsExactly("1", "3");
    assertEnds(batch, "collected", HELD, "collected");
  }

  @Test
  void aBatchOfHeldUsersEndsWithNoCall() {
    new Holds(ledger()).hold(UserId.of(1), OPS);

    assertEnds(list("1:a, 1:b"), HELD, HELD);
  }

  @Test
  void aUserWhoIsReleasedWhileTheBatchWaitsIsSent() {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    BatchRef batch = list("1, 2");
    new Brake(ledger()).pull("a test");
    PreparedCall prepared = claims().prepare(batch);
    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);
    var unused = new Brake(ledger()).resume(OPS);

    assertThat(sent(claim(batch, prepared))).containsExactly("1", "2");
  }
}
