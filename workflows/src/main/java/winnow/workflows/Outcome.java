package winnow.workflows;

import winnow.workflows.format.LowercaseEnum;

/** What became of an entry. The last two are not final. */
public enum Outcome implements LowercaseEnum {
  COLLECTED,
  REJECTED,
  INVALID,
  SKIPPED,
  CANCELLED,
  PENDING,
  IN_DOUBT
}
