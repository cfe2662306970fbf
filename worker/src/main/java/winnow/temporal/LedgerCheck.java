package winnow.temporal;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import winnow.ledger.control.LedgerIdentity;
import winnow.ledger.db.Ledger;
import winnow.workflows.format.Text;

/** Compares the ledger with what Temporal has seen. A second ledger would charge people again. */
public final class LedgerCheck {
  private static final String WORKER = "winnow-worker ";

  /** Unique to one start, and written to the ledger before Temporal sees it. */
  public static String newWorkerIdentity() {
    return WORKER
        + ManagementFactory.getRuntimeMXBean().getName()
        + " "
        + UUID.randomUUID().toString().substring(0, 8);
  }

  /** Why this is a second ledger or an old copy. Empty if Temporal shows no sign of that. */
  public static Optional<String> whyWrongLedger(Runs runs, Ledger ledger) {
    Optional<String> worker = workerOnAnotherLedger(runs.pollers(ledger.clock().instant()), ledger);
    if (worker.isPresent()) {
      return worker;
    }
    String lacks =
        "Temporal remembers attempt %s, and the ledger %s lacks it, so it is a new ledger or an old copy";
    return new LedgerIdentity(ledger)
        .firstLacking(runs.newestCalls())
        .map(call -> lacks.formatted(call.attempt(), ledger.name()));
  }

  /** Names a worker that runs on another ledger. */
  public static Optional<String> workerOnAnotherLedger(List<Runs.Poller> pollers, Ledger ledger) {
    for (Runs.Poller poller : pollers) {
      String identity = poller.identity();
      if (identity.startsWith(WORKER)
          && new LedgerIdentity(ledger).isOnAnotherLedger(identity, poller.seenAt())) {
        return Optional.of(
            "\"%s\" has polled this task queue in the last 90 s, with another ledger than %s"
                .formatted(Text.line(identity, 200), ledger.name()));
      }
    }
    return Optional.empty();
  }

  public static void require(Runs runs, Ledger ledger) {
    Optional<String> why = whyWrongLedger(runs, ledger);
    if (why.isPresent()) {
      throw new TemporalException(
          "No worker may start on this ledger: "
              + why.get()
              + ". People could be charged twice."
              + " Point ledger.url at the right ledger or, if that is lost, see `winnow adopt-ledger --help`.",
          null);
    }
  }

  private LedgerCheck() {}
}
