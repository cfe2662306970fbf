package winnow.operations.health;

import java.util.Comparator;
import java.util.List;
import winnow.ledger.db.LedgerException;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches;

/**
 * The problems, recent days and open batches at one moment.
 *
 * @param problems in the order of their kinds
 * @param days the recent collection dates, and any older one with open entries, oldest first
 * @param open the batches with open entries or a contradiction
 * @param coverage how much could be read
 */
public record HealthReport(
    List<Problem> problems,
    List<Days.Day> days,
    List<OpenBatches.OpenBatch> open,
    Coverage coverage) {
  /** What was read for a report. */
  public enum Coverage {
    NOTHING,
    LEDGER_ONLY,
    EVERYTHING
  }

  public HealthReport {
    problems = problems.stream().sorted(Comparator.comparing(Problem::kind)).toList();
  }

  /** All that can be said of a ledger that cannot even be read. */
  public static HealthReport withoutLedger(LedgerException failure) {
    return new HealthReport(
        List.of(ServiceChecks.ledgerIsDown(String.valueOf(failure.getMessage()))),
        List.of(),
        List.of(),
        Coverage.NOTHING);
  }

  /** Whether every problem of this kind is in the report. An outage can hide some. */
  public boolean covers(ProblemKind kind) {
    return switch (coverage) {
      case NOTHING -> false;
      case LEDGER_ONLY -> !kind.needsTemporal();
      case EVERYTHING -> true;
    };
  }

  public Assessment assessment() {
    return Assessment.of(problems, days);
  }

  public boolean ok() {
    return problems.isEmpty();
  }

  public List<Problem> of(ProblemKind kind) {
    return problems.stream().filter(problem -> problem.kind() == kind).toList();
  }
}
