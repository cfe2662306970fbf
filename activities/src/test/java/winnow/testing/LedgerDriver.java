package winnow.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Decisions;
import winnow.ledger.sending.Claims;
import winnow.ledger.sending.ReplyRecorder;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;

/**
 * Does to a ledger what workers and people do, with no Temporal and no provider. {@link LedgerCase}
 * and the worker module's {@code Books} differ only in where their settings come from.
 */
public record LedgerDriver(Ledger ledger, EntryRules rules, Protocol protocol, TestClock clock) {
  /** Stores a list, and sends nothing. */
  public BatchRef store(String runId, String workflowId, LocalDate due, boolean daily, Feed feed) {
    ListOrigin origin =
        new ListOrigin(runId, workflowId, due, clock.instant(), clock.instant(), null, false);
    return new ListStore(ledger, rules).store(origin, daily, date -> feed).batch();
  }

  public Claims.Result tryToClaim(BatchRef batch) {
    return new Claims(ledger, protocol).claim(batch, null, null, null);
  }

  /** Claims the batch, which must give something to send. */
  public Attempt claim(BatchRef batch) {
    Claims.Result result = tryToClaim(batch);
    assertThat(result).isInstanceOf(Claims.Result.Send.class);
    return ((Claims.Result.Send) result).attempt();
  }

  public void record(BatchRef batch, Attempt attempt, Answer answer) {
    var unused = new ReplyRecorder(ledger).record(batch, attempt, answer);
  }

  /** Lets the deadline of every call in flight pass with no reply. */
  public void missDeadline(Duration after) {
    clock.advance(after);
    new ReplyRecorder(ledger).sweep();
  }

  public Decisions decisions() {
    return new Decisions(ledger, protocol);
  }
}
