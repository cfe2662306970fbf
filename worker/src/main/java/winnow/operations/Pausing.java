package winnow.operations;

import java.util.List;
import java.util.Optional;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.temporal.Runs;
import winnow.workflows.activity.Step;

/** Pulls and lifts the brake. Each method says what it did. */
public record Pausing(Ledger ledger) {
  public String pause(Act act) {
    new Brake(ledger).pause(act);
    return "The brake is on. Calls in flight will finish, and nothing more is sent until a person resumes.";
  }

  /**
   * Lifts the brake, and wakes the batches that wait for it.
   *
   * @param runs empty if Temporal is out of reach
   * @param byUpdate an update may be older than the ledger's adoption, so it never lifts that brake
   */
  public String resume(Act act, Optional<Runs> runs, boolean byUpdate) {
    new LedgerBinding(ledger).require();
    List<String> waiting =
        new OpenBatches(ledger)
            .open().stream()
                .filter(batch -> batch.obstacle() instanceof Step.Waiting)
                .map(OpenBatches.OpenBatch::workflowId)
                .toList();
    boolean wasOn =
        ledger.write(
            tx -> {
              if (byUpdate && Brake.isOnSinceAdoption(tx)) {
                throw new BadInputException(
                    "The brake stays on: the ledger was adopted, and may lack charges. Once they are imported, run `winnow resume` in a shell.");
              }
              return Brake.resume(tx, act);
            });
    if (!wasOn) {
      return "The brake was not on.";
    }
    runs.ifPresent(temporal -> Waking.all(temporal, waiting, "resumed by " + act.by()));
    return runs.isPresent()
        ? "The brake is off, and the batches that waited for it go on."
        : "The brake is off. Waiting batches go on within 5 minutes once Temporal is back.";
  }
}
