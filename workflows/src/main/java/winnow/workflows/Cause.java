package winnow.workflows;

/** Why a run needs attention. The runbook has an entry for each. */
public enum Cause implements Word {
  /** The provider may have charged the batch. */
  IN_DOUBT,
  /** Nobody was charged, and sending again would not help. */
  REFUSED,
  /** A late reply says the opposite of a person's decision. */
  CONTRADICTED,
  LEDGER,
  SOURCE
}
