package winnow.workflows.activity;

import io.temporal.common.SearchAttributeKey;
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
 */
public record ListOrigin(
    String runId, String workflowId, @Nullable LocalDate date, Instant dueAt, Instant askedAt) {
  private static final SearchAttributeKey<OffsetDateTime> SCHEDULED =
      SearchAttributeKey.forOffsetDateTime("TemporalScheduledStartTime");

  /** Not the run's start time, which under cron is when the run before it closed. */
  public static ListOrigin ofThisRun(@Nullable LocalDate date) {
    WorkflowInfo run = Workflow.getInfo();
    Instant now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
    OffsetDateTime scheduled = Workflow.getTypedSearchAttributes().get(SCHEDULED);
    return new ListOrigin(
        run.getOriginalExecutionRunId(),
        run.getWorkflowId(),
        date,
        scheduled == null ? now : scheduled.toInstant(),
        now);
  }

  public LocalDate dueDate(ZoneId zone) {
    return date != null ? date : LocalDate.ofInstant(dueAt, zone);
  }
}
