package winnow.operations.health;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.WriteProbe;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.temporal.Runs;
import winnow.temporal.TemporalException;
import winnow.workflows.Status;

/**
 * Finds everything that needs a person. Every worker does so more than once a minute, so a check
 * reads open rows through an index, and never all entries.
 */
public final class Health {
  private static final int RECENT_DAYS = 7;

  /** These keep every open batch from being sent. */
  private static final Set<ProblemKind> STOP_EVERYTHING =
      EnumSet.of(
          ProblemKind.LEDGER,
          ProblemKind.OTHER_LEDGER,
          ProblemKind.BRAKE,
          ProblemKind.TEMPORAL,
          ProblemKind.NO_WORKER);

  private final Config config;
  private final Ledger ledger;
  private final WriteProbe probe;

  public Health(Config config, Ledger ledger) {
    this.config = config;
    this.ledger = ledger;
    this.probe = new WriteProbe(ledger);
  }

  public Config config() {
    return config;
  }

  public Ledger ledger() {
    return ledger;
  }

  /**
   * An outage of the ledger or of Temporal is one of the problems, and is not thrown.
   *
   * @param temporal may throw {@link TemporalException}
   */
  public HealthReport check(Supplier<Runs> temporal) {
    try {
      return read(temporal);
    } catch (LedgerException e) {
      return HealthReport.withoutLedger(e);
    }
  }

  /** The problems that reading the ledger shows. Throws {@link LedgerException}. */
  public HealthReport checkLedger() {
    return read(null);
  }

  private HealthReport read(@Nullable Supplier<Runs> temporal) {
    List<Problem> problems = new ArrayList<>();
    List<OpenBatch> open = new OpenBatches(ledger).open();
    List<Days.Day> days = new Days(ledger).recent(RECENT_DAYS);
    TemporalChecks.Findings fromTemporal = TemporalChecks.Findings.NONE;
    HealthReport.Coverage coverage = HealthReport.Coverage.LEDGER_ONLY;
    if (temporal != null) {
      probe.problem().map(ServiceChecks::ledgerIsDown).ifPresent(problems::add);
      try {
        fromTemporal = new TemporalChecks(config, ledger, temporal.get()).read(open);
        coverage = HealthReport.Coverage.EVERYTHING;
      } catch (TemporalException e) {
        long entries = open.stream().mapToLong(OpenBatch::open).sum();
        if (entries > 0) {
          problems.add(ServiceChecks.temporalIsDown(String.valueOf(e.getMessage()), entries));
        }
      }
    }
    problems.addAll(fromTemporal.problems());
    problems.addAll(new BatchChecks(config, ledger, open, fromTemporal).problems());
    problems.addAll(new DayChecks(config, ledger, days).problems());
    problems.addAll(new BankChecks(config, ledger).problems());
    problems.addAll(ShortfallChecks.overpaid(ledger));
    problems.addAll(ShortfallChecks.all(ledger));
    problems.addAll(ServiceChecks.undeliveredEvents(ledger));
    config
        .lake()
        .ifPresent(
            lake -> problems.addAll(new ArchiveChecks(config, ledger, lake.every()).problems()));
    return new HealthReport(problems, days, open, coverage);
  }

  /**
   * The part of the report that bears on one workflow and its children.
   *
   * @param own what the workflow says of itself. It is newer than Temporal's listings
   */
  public HealthReport checkWorkflow(
      String id, boolean running, Optional<Status> own, Supplier<Runs> temporal) {
    HealthReport all = check(temporal);
    List<OpenBatch> open =
        all.open().stream()
            .filter(
                batch ->
                    List.of(batch.workflowId(), batch.listWorkflowId(), batch.runId()).contains(id))
            .toList();
    Set<String> family =
        open.stream()
            .flatMap(batch -> Stream.of(batch.workflowId(), batch.listWorkflowId()))
            .collect(Collectors.toCollection(HashSet::new));
    family.add(id);
    List<Problem> problems = new ArrayList<>();
    for (Problem problem : all.problems()) {
      if (problem.workflowId() == null
          ? STOP_EVERYTHING.contains(problem.kind()) && (running || !open.isEmpty())
          : family.contains(problem.workflowId())) {
        problems.add(problem);
      }
    }
    if (problems.isEmpty() && running && all.covers(ProblemKind.NO_WORKER)) {
      if (own.isPresent()) {
        TemporalChecks.outageOf(id, own.get()).ifPresent(problems::add);
      } else if (temporal.get().pollers(config.clock().instant()).isEmpty()) {
        problems.add(TemporalChecks.noWorker(config));
      }
    }
    return new HealthReport(problems, List.of(), open, all.coverage());
  }
}
