package winnow.workflows;

import io.temporal.common.SearchAttributeKey;

/** What Winnow's runs leave in Temporal's listings. */
public final class Visibility {
  public static final SearchAttributeKey<String> DATE =
      SearchAttributeKey.forKeyword("CollectionDate");
  public static final SearchAttributeKey<String> STATE =
      SearchAttributeKey.forKeyword("CollectionState");

  /**
   * The memo that holds a batch's last {@link Call}: evidence that a worker's ledger must match.
   */
  public static final String LAST_CALL = "last_call";

  /** The memo that holds a closed run's {@link Totals}. */
  public static final String TOTALS = "totals";

  /** The memos by which the starter tells a repeated start from another list under the same key. */
  public static final String ENTRIES_DIGEST = "entries_digest";

  public static final String DUE_DATE = "due_date";

  /** The ID of the operator workflow that the workers of this task queue keep running. */
  public static String operatorId(String taskQueue) {
    return "operator-" + taskQueue;
  }

  /** The memo of a closed run that holds its {@link Amounts}. */
  public static final String AMOUNTS = "amounts";

  /** The memo in which a closed {@link ReconciliationWorkflow} leaves its result. */
  public static final String RECONCILIATION = "reconciliation";

  private Visibility() {}
}
