package winnow.operations;

import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenParents;
import winnow.ledger.store.Act;
import winnow.temporal.Runs;
import winnow.temporal.TerminatedParents;
import winnow.workflows.format.Text;

/** A person who terminates a parent means to stop it, so its unsent entries are cancelled. */
public final class Terminations {
  private static final Logger LOG = LoggerFactory.getLogger(Terminations.class);

  /** A worker sends nothing while its clock is further than this from Temporal's. */
  private static final Duration CLOCK_MARGIN = Duration.ofMinutes(1);

  private final Ledger ledger;
  private final Runs runs;
  private final TerminatedParents terminated;

  public Terminations(Ledger ledger, Runs runs) {
    this.ledger = ledger;
    this.runs = runs;
    this.terminated = new TerminatedParents(runs);
  }

  /** Asks Temporal nothing while no parent has anything to send. */
  public synchronized void cancelUnsentBatches() {
    OpenParents open = OpenParents.of(ledger);
    open.oldest()
        .ifPresent(
            oldest ->
                terminated.forEachNew(oldest.minus(CLOCK_MARGIN), open::mayInclude, this::cancel));
  }

  private void cancel(TerminatedParents.Termination end) {
    Act act =
        new Act(
            end.by().isBlank() ? "a termination in Temporal" : end.by(),
            "terminated its parent" + (end.reason().isBlank() ? "" : ": " + end.reason()));
    List<String> batches = new Cancellations(ledger).cancel(end.batches(), act);
    if (!batches.isEmpty()) {
      LOG.info(
          "{} was terminated, so what its children had not sent is cancelled.",
          Text.line(end.workflowId(), 1000));
      Waking.all(runs, batches, "its parent was terminated");
    }
  }
}
