package winnow.workflows.runtime.operator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.workflow.Promise;
import io.temporal.workflow.UpdateInfo;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionState;
import winnow.workflows.OperatorWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Visibility;
import winnow.workflows.activity.OperatorActivities;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.page.Markdown;
import winnow.workflows.page.OperatorDetailsPage;
import winnow.workflows.page.RunStatusView;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.PollTimer;
import winnow.workflows.runtime.Priorities;
import winnow.workflows.runtime.Versions;

/**
 * Shows the problems, and relays updates to its worker. It has no polling timer: workers wake it
 * when its page is out of date, so a quiet day leaves a short history.
 */
public final class OperatorWorkflowImpl implements OperatorWorkflow {
  /** Answers name users. Closing the run each day lets the namespace's retention remove them. */
  private static final Duration RUN_LENGTH = Duration.ofDays(1);

  private Status status = new Status(CollectionState.DONE, null, null, "Reading the ledger.");
  private String shownDigest = "";
  private boolean outOfDate = true;
  private OperatorPage.@Nullable Read lastRead;

  @Override
  public void run() {
    String id = Visibility.operatorId(Workflow.getInfo().getTaskQueue());
    if (!id.equals(Workflow.getInfo().getWorkflowId())) {
      throw ApplicationFailure.newNonRetryableFailure(
          "Nothing was done: workers start this workflow themselves. Open " + id + ".", "BadInput");
    }
    Promise<Void> end = Workflow.newTimer(RUN_LENGTH);
    do {
      outOfDate = false;
      refresh();
      Workflow.await(() -> outOfDate || end.isCompleted());
    } while (!end.isCompleted() && !PollTimer.historyIsLong());
    do {
      // Temporal discards a task that closes the run if an event came meanwhile, and with it any
      // answer in that task. So the task with the last answer ends here.
      Workflow.await(Workflow::isEveryHandlerFinished);
      Workflow.sleep(Duration.ofMillis(1));
    } while (!Workflow.isEveryHandlerFinished());
    mark(false); // A closed run keeps its search attributes.
    Workflow.setCurrentDetails("This run is over. Open the newest run of this workflow.");
    Workflow.continueAsNew();
  }

  private void refresh() {
    String digest = "";
    try {
      OperatorPage page = activities("Read the problems and the days").page();
      digest = page.digest();
      lastRead = page.read();
      show(
          page.problemCount() > 0,
          requireNonNullElse(page.headline(), "Reading the ledger."),
          OperatorDetailsPage.of(page));
    } catch (ActivityFailure failure) {
      show(true, "The worker could not read the problems. Its log says why.", "");
    }
    if (!digest.equals(shownDigest)) {
      shownDigest = digest;
      Workflow.upsertMemo(Map.of(OperatorPage.DIGEST, digest));
    }
  }

  private void show(boolean needsAttention, String headline, String markdown) {
    status =
        new Status(
            needsAttention ? CollectionState.NEEDS_ATTENTION : CollectionState.DONE,
            null,
            null,
            headline);
    mark(needsAttention);
    Workflow.setCurrentDetails("**" + Markdown.escape(headline) + "**\n\n" + markdown);
  }

  /** With no problem it has no state at all, so that no filter for collections finds it. */
  private static void mark(boolean needsAttention) {
    if (needsAttention) {
      RunStatusView.set(Visibility.STATE, CollectionState.NEEDS_ATTENTION.keyword());
    } else if (Workflow.getTypedSearchAttributes().get(Visibility.STATE) != null) {
      Workflow.upsertTypedSearchAttributes(Visibility.STATE.valueUnset());
    }
  }

  private JsonNode perform(@Nullable JsonNode input) {
    UpdateInfo update = Workflow.getCurrentUpdateInfo().orElseThrow();
    String name = update.getUpdateName();
    // A recollect fetches the source. As a local activity it would hold up every other update.
    OperatorActivities activities =
        name.equals("recollect") && Versions.has("queued-recollect")
            ? ActivityStubs.queued(OperatorActivities.class, name, Priorities.INHERITED)
            : activities(name);
    try {
      return activities.perform(name, update.getUpdateId(), input, lastRead);
    } catch (ActivityFailure failure) {
      throw failure.getCause() instanceof ApplicationFailure told && told.isNonRetryable()
          ? ApplicationFailure.newNonRetryableFailure(told.getOriginalMessage(), told.getType())
          : ApplicationFailure.newNonRetryableFailure(
              "The worker failed, so this may or may not have been done. Its log says why."
                  + " Check this workflow's page before you send it again.",
              "Outage");
    } finally {
      outOfDate = true;
    }
  }

  private static OperatorActivities activities(String summary) {
    return ActivityStubs.local(OperatorActivities.class, summary);
  }

  @Override
  public Status status() {
    return status;
  }

  @Override
  public void wake(@Nullable JsonNode why) {
    outOfDate = true;
  }

  @Override
  public JsonNode user(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode attempt(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode leftOut(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode pause(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode resume(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode ack(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode withdraw(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode plannedRetries(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode recollect(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode hold(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode release(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode resolveAll(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode resolve(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode cancel(@Nullable JsonNode input) {
    return perform(input);
  }

  @Override
  public JsonNode match(@Nullable JsonNode input) {
    return perform(input);
  }
}
