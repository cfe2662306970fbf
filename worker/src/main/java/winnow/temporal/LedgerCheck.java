package winnow.temporal;

import java.util.Optional;
import java.util.UUID;
import winnow.ledger.Ledger;
import winnow.ledger.Provenance;
import winnow.workflows.Text;

/** Compares the ledger with what Temporal has seen. A second ledger would charge people again. */
public final class LedgerCheck {
  private static final String WORKER = "winnow-worker ";

  /** Unique to one start, and written to the ledger before Temporal sees it. */
  public static String newWorkerIdentity() {
    return WORKER
        + java.lang.management.ManagementFactory.getRuntimeMXBean().getName()
        + " "
        + UUID.randomUUID().toString().substring(0, 8);
  }

  /** Why this cannot be the one ledger, if anything says so. */
  public static Optional<String> objection(Runs runs, Ledger ledger) {
    Provenance provenance = new Provenance(ledger);
    return runs.pollers(ledger.clock().instant()).stream()
        .filter(
            poller ->
                poller.identity().startsWith(WORKER)
                    && provenance.isStranger(poller.identity(), poller.seenAt()))
        .findFirst()
        .map(
            poller ->
                "\""
                    + Text.line(poller.identity(), 200)
                    + "\" has polled the task queue "
                    + runs.taskQueue()
                    + " in the last 90 s, with another ledger than "
                    + ledger.name())
        .or(
            () ->
                provenance
                    .firstLacking(runs.newestCalls())
                    .map(
                        call ->
                            "Temporal remembers attempt "
                                + call.attempt()
                                + ", and the ledger "
                                + ledger.name()
                                + " lacks it, so it is a new ledger or an old copy"));
  }

  public static void require(Runs runs, Ledger ledger) {
    objection(runs, ledger)
        .ifPresent(
            why -> {
              throw new TemporalException(
                  "Refusing to start: "
                      + why
                      + ". People could be charged twice."
                      + " Point ledger.url at the right ledger or, if that is lost, see `winnow adopt-ledger --help`.",
                  null);
            });
  }

  private LedgerCheck() {}
}
