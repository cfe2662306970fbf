package winnow.workflows;

/** What became of an entry. The last two are not final. */
public enum Outcome implements Word {
  COLLECTED,
  REJECTED,
  INVALID,
  SKIPPED,
  CANCELLED,
  PENDING,
  IN_DOUBT
}
