package winnow.workflows.activity;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Amounts;
import winnow.workflows.Cause;
import winnow.workflows.Totals;

/**
 * What the ledger holds on one run's batches, for the run's page and its memo.
 *
 * @param counts the totals, without the entries that were left out
 * @param cancelled whether a single batch was cancelled, so that it cannot be sent again
 * @param hasReply whether a single batch's last attempt has a stored reply, for {@code recheck}
 * @param settled whether a single batch is in doubt, and the bank has settled a debit of that call
 * @param decisions who approved, decided or cancelled what, a sentence each
 * @param waits why open batches do not move, with those that need a person first
 * @param adopted whether the brake is that of {@code adopt-ledger}
 * @param returned a sentence on what the bank has returned of the collected entries, if anything
 */
public record RunOverview(
    Totals counts,
    boolean cancelled,
    boolean hasReply,
    boolean settled,
    boolean brakeIsOn,
    List<String> decisions,
    List<Wait> waits,
    Amounts amounts,
    boolean adopted,
    @Nullable String returned) {
  /** The counts, and how many of the collected entries came back. */
  public String summary() {
    return counts.summary() + (returned == null ? "" : " " + returned);
  }

  /**
   * Batches that wait for the same reason.
   *
   * @param cause null unless they need a person
   * @param firstWorkflowId the workflow of the first of them
   */
  public record Wait(@Nullable Cause cause, String why, int batches, String firstWorkflowId) {}
}
