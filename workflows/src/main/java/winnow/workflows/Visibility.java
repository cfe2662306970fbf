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

  private Visibility() {}
}
