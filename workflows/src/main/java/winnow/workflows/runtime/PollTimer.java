package winnow.workflows.runtime;

import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInfo;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.activity.Step;

/** The durable timer between two looks at the ledger: 2 s, then longer, up to 5 minutes. */
public final class PollTimer {
  private static final Duration FIRST = Duration.ofSeconds(2);
  private static final Duration LONGEST = Duration.ofMinutes(5);

  /** Temporal terminates a history at 51,200 events, and one look adds six or seven. */
  private static final int LONG_HISTORY = 1000;

  private Duration next = FIRST;
  private String waitingFor = "";
  private boolean woken;

  public static boolean historyIsLong() {
    WorkflowInfo run = Workflow.getInfo();
    return run.isContinueAsNewSuggested() || run.getHistoryLength() > LONG_HISTORY;
  }

  /** Only a run that cannot continue-as-new, such as a cancelled one, gets this far. */
  public static boolean historyIsVeryLong() {
    return Workflow.getInfo().getHistoryLength() > 2 * LONG_HISTORY;
  }

  /** The ledger has set the time, and has made each wait longer than the one before. */
  public void untilDue(Step.LookUp lookUp) {
    Duration atMost =
        lookUp.meanwhile() instanceof Step.Waiting waiting && waiting.atMost() != null
            ? waiting.atMost()
            : LONGEST;
    Duration length = Collections.min(List.of(lookUp.dueIn(), atMost, LONGEST));
    if (!woken && length.toMillis() > 0) {
      Workflow.await(length, () -> woken);
    }
    woken = false;
  }

  public void after(Step step) {
    if (step instanceof Step.Waiting waiting) {
      sleep(waiting.why(), waiting.atMost());
    } else {
      sleep(step.toString(), null);
    }
  }

  /** Starts from 2 s again when {@code why} changes, or after a wake. */
  public void sleep(String why, @Nullable Duration atMost) {
    if (!why.equals(waitingFor)) {
      waitingFor = why;
      next = FIRST;
    }
    Duration length = atMost == null ? next : Collections.min(List.of(next, atMost));
    if (!woken && length.toMillis() > 0) {
      Workflow.await(length, () -> woken);
    }
    // A run that cannot continue-as-new (it is cancelled, or has no list yet) slows down as its
    // history grows, and so lasts about a year.
    Duration longest =
        LONGEST.multipliedBy(1 + Workflow.getInfo().getHistoryLength() / (2 * LONG_HISTORY));
    next = woken ? FIRST : Collections.min(List.of(next.multipliedBy(3).dividedBy(2), longest));
    woken = false;
  }

  public void wake() {
    woken = true;
  }
}
