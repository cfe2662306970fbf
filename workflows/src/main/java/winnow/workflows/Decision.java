package winnow.workflows;

import winnow.workflows.format.LowercaseEnum;

/** What a person can say of an attempt that waits for one. */
public enum Decision implements LowercaseEnum {
  /** The provider did charge this batch. */
  COLLECTED,
  /** It charged nobody: send again. This is the word that people type, and no planned retry. */
  RETRY,
  /** Read the stored reply again, with today's code and configuration. */
  RECHECK,
  /** It charged nobody: give the batch up. */
  CANCEL
}
