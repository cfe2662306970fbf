package winnow.workflows.activity;

import io.temporal.common.SearchAttributeKey;
import io.temporal.failure.ApplicationFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInfo;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Where a list comes from.
 *
 * @param runId the original run ID of the run that received it, which a reset keeps
 * @param date the due date, if one was given
 * @param dueAt otherwise this moment's date is: the scheduled time, or that of the first task
 * @param askedAt when the run first asked for the list
 * @param by who started it, if they said so
 * @param scheduled whether a Schedule or {@code --cron} started it
 */
public record ListOrigin(
    String runId,
    String workflowId,
    @Nullable LocalDate date,
    Instant dueAt,
    Instant askedAt,
    @Nullable String by,
    boolean scheduled) {
  private static final SearchAttributeKey<OffsetDateTime> SCHEDULED =
      SearchAttributeKey.forOffsetDateTime("TemporalScheduledStartTime");

  /** Not the run's start time, which under cron is when the run before it closed. */
  public static ListOrigin ofThisRun(@Nullable LocalDate date, @Nullable String by) {
    WorkflowInfo run = Workflow.getInfo();
    Instant now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
    OffsetDateTime scheduled = Workflow.getTypedSearchAttributes().get(SCHEDULED);
    return new ListOrigin(
        listId(run),
        run.getWorkflowId(),
        date,
        scheduled == null ? now : scheduled.toInstant(),
        now,
        by,
        scheduled != null || CollectionInput.underCron() || isChildOfAFiring(run, date));
  }

  /**
   * Under a retry policy each try has a new original run ID, and would store a second list, perhaps
   * under the next day's date. So a retry goes on with the first try's list.
   */
  private static String listId(WorkflowInfo run) {
    if (run.getAttempt() <= 1) {
      return run.getOriginalExecutionRunId();
    }
    if (CollectionInput.underCron()) {
      // The first run of the chain is that of the series' first day.
      throw ApplicationFailure.newNonRetryableFailure(
          "This retry did nothing: under --cron it cannot find the list of its first try. See `winnow status`, and remove the retry policy.",
          "BadInput");
    }
    return run.getFirstExecutionRunId();
  }

  /** The workflow ID of the daily run that a firing of the schedule starts for one due date. */
  public static String scheduledChildId(String firingId, LocalDate due) {
    return firingId + "-due-" + due;
  }

  private static boolean isChildOfAFiring(WorkflowInfo run, @Nullable LocalDate date) {
    return date != null
        && run.getParentWorkflowId()
            .filter(parent -> scheduledChildId(parent, date).equals(run.getWorkflowId()))
            .isPresent();
  }

  public LocalDate dueDate(ZoneId zone) {
    return date != null ? date : LocalDate.ofInstant(dueAt, zone);
  }
}
