package winnow.workflows.runtime.collection;

import io.temporal.failure.ActivityFailure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.OutageLoop;
import winnow.workflows.runtime.Versions;

/**
 * Reads a run's {@link RunOverview} with a local activity, which costs the server no call. Each use
 * has its own version, so that a run from a release without them gains each when it gets there.
 */
record Overviews(OutageLoop outages) {
  /**
   * For the memo, so it waits out an outage. Null in the replay of a run that closed without.
   *
   * @param known the overview that came with the run's last step, if one did
   */
  @Nullable RunOverview toClose(BatchRef batches, @Nullable RunOverview known) {
    if (known != null) {
      return known;
    }
    return Versions.has("totals-in-memo")
        ? outages.untilItWorks(Cause.LEDGER, () -> read(batches)).orElse(null)
        : null;
  }

  /** For a page, which can do without. */
  static @Nullable RunOverview toShow(BatchRef batches) {
    try {
      return isOnPages() ? read(batches).orElse(null) : null;
    } catch (ActivityFailure ledgerIsDown) {
      return null;
    }
  }

  static boolean isOnPages() {
    return Versions.has("overview-on-page");
  }

  private static Optional<RunOverview> read(BatchRef batches) {
    return Optional.ofNullable(ActivityStubs.local("Read the totals so far").overview(batches));
  }
}
