package winnow.ledger.store;

import winnow.workflows.format.LowercaseEnum;

/** Where a list's entries came from. */
public enum ListKind implements LowercaseEnum {
  /** Fetched from the source. */
  DAILY,
  /** Given by a person or a service. */
  GIVEN,
  /** Copied from an earlier list's entries that were not collected. */
  RECOLLECT,
  /** Copied from entries whose retry is due. */
  RETRY,
  /** Collected elsewhere, and only recorded here. */
  IMPORT
}
