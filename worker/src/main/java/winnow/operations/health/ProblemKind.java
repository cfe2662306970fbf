package winnow.operations.health;

import java.util.EnumSet;
import winnow.workflows.Cause;
import winnow.workflows.format.LowercaseEnum;

/**
 * What can need a person, most urgent first. The word is the {@code kind} in JSON and metrics, and
 * the name of its section in the runbook.
 */
public enum ProblemKind implements LowercaseEnum {
  LEDGER,
  OTHER_LEDGER,
  BRAKE,
  CONTRADICTED,
  IN_DOUBT,
  REFUSED,
  REVIEW,
  TEMPORAL,
  NO_WORKER,
  WORKFLOW_GONE,
  /** Temporal lists a run as needing attention, and no worker answers to say why. */
  WORKFLOW,
  SOURCE,
  MISSING_CHARGES,
  MISSING_LIST,
  OVERDUE,
  LOOKUP,
  UNMATCHED_RETURN,
  STATEMENT,
  UNCONFIRMED,
  OVERPAID,
  SHORTFALL,
  CALENDAR,
  UNDELIVERED_EVENTS,
  ARCHIVE;

  /** Whether only Temporal can tell of such a problem. */
  boolean needsTemporal() {
    return EnumSet.of(OTHER_LEDGER, NO_WORKER, WORKFLOW_GONE, WORKFLOW, SOURCE).contains(this);
  }

  /** Each cause for which a run needs attention is a kind of the same name. */
  static ProblemKind of(Cause cause) {
    return valueOf(cause.name());
  }
}
