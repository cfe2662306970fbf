package winnow.temporal;

import io.grpc.Status;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.api.workflowservice.v1.DeleteScheduleRequest;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.schedules.Schedule;
import io.temporal.client.schedules.ScheduleActionStartWorkflow;
import io.temporal.client.schedules.ScheduleAlreadyRunningException;
import io.temporal.client.schedules.ScheduleClient;
import io.temporal.client.schedules.ScheduleClientOptions;
import io.temporal.client.schedules.ScheduleException;
import io.temporal.client.schedules.ScheduleOptions;
import io.temporal.client.schedules.SchedulePolicy;
import io.temporal.client.schedules.ScheduleSpec;
import io.temporal.client.schedules.ScheduleUpdate;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.calendar.Cron;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.format.Text;

/** Keeps the task queue's one Schedule equal to the configuration. */
public final class DailySchedule {
  private static final Logger LOG = LoggerFactory.getLogger(DailySchedule.class);

  public static String idFor(String taskQueue) {
    return "winnow-" + taskQueue;
  }

  /** Safe for several workers at once: all make the same, and the server takes one of each. */
  public static void keep(Server server, String taskQueue, @Nullable Cron cron, ZoneId zone) {
    ScheduleClient client =
        ScheduleClient.newInstance(
            server.client().getWorkflowServiceStubs(),
            ScheduleClientOptions.newBuilder().setNamespace(server.namespace()).build());
    String id = idFor(taskQueue);
    try {
      if (cron == null) {
        remove(server, id);
        return;
      }
      Schedule.Builder wanted = wanted(taskQueue, cron, zone);
      try {
        client.createSchedule(id, wanted.build(), ScheduleOptions.newBuilder().build());
      } catch (ScheduleAlreadyRunningException exists) {
        // The state holds a person's pause and their note.
        client
            .getHandle(id)
            .update(
                now ->
                    new ScheduleUpdate(
                        wanted.setState(now.getDescription().getSchedule().getState()).build()));
      }
    } catch (ScheduleException e) {
      throw new TemporalException(
          "Temporal did not take the schedule "
              + id
              + " (schedule.cron): "
              + Text.line(
                  String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), 300),
          e);
    }
  }

  private static void remove(Server server, String id) {
    try {
      var unused =
          server.ask(
              stub ->
                  stub.deleteSchedule(
                      DeleteScheduleRequest.newBuilder()
                          .setNamespace(server.namespace())
                          .setScheduleId(id)
                          .build()));
      LOG.warn("Removed the schedule {}, since the configuration has no schedule.cron.", id);
    } catch (TemporalException e) {
      if (!Server.is(e, Status.Code.NOT_FOUND)) {
        throw e;
      }
    }
  }

  private static Schedule.Builder wanted(String taskQueue, Cron cron, ZoneId zone) {
    return Schedule.newBuilder()
        .setAction(
            ScheduleActionStartWorkflow.newBuilder()
                .setWorkflowType(DailyCollectionWorkflow.class)
                // Temporal adds the scheduled time to the ID. No summary: the SDK cannot read one
                // back.
                .setOptions(
                    WorkflowOptions.newBuilder()
                        .setWorkflowId("daily-" + taskQueue)
                        .setTaskQueue(taskQueue)
                        .build())
                .build())
        .setSpec(
            ScheduleSpec.newBuilder()
                .setCronExpressions(List.of(cron.line()))
                .setTimeZoneName(zone.getId())
                .build())
        .setPolicy(
            SchedulePolicy.newBuilder()
                // By default one stuck day would drop every day after it.
                .setOverlap(ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL)
                .setCatchupWindow(Duration.ofDays(7))
                .build());
  }

  private DailySchedule() {}
}
