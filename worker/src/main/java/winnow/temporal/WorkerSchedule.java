package winnow.temporal;

import com.google.protobuf.util.Durations;
import io.grpc.Status.Code;
import io.temporal.api.common.v1.WorkflowType;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.api.schedule.v1.IntervalSpec;
import io.temporal.api.schedule.v1.Schedule;
import io.temporal.api.schedule.v1.ScheduleAction;
import io.temporal.api.schedule.v1.SchedulePolicies;
import io.temporal.api.schedule.v1.ScheduleSpec;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflow.v1.NewWorkflowExecutionInfo;
import io.temporal.api.workflowservice.v1.CreateScheduleRequest;
import io.temporal.api.workflowservice.v1.DeleteScheduleRequest;
import io.temporal.api.workflowservice.v1.DescribeScheduleRequest;
import io.temporal.api.workflowservice.v1.UpdateScheduleRequest;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.calendar.Cron;
import winnow.workflows.DailyCollectionWorkflow;

/**
 * A Temporal Schedule that workers keep equal to the configuration. It exists only while its
 * feature is configured. Several workers may keep it at once.
 *
 * @param name ends the Schedule's ID, and starts the IDs of its runs
 * @param workflow the interface of a workflow that takes no input
 * @param setting the configuration key that turns it on, for messages
 * @param timing null if that key is not set
 */
public record WorkerSchedule(
    String taskQueue, String name, Class<?> workflow, String setting, @Nullable Timing timing) {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerSchedule.class);
  private static final String DAILY = "daily";

  /**
   * When a Schedule fires. Runs may overlap, since otherwise one that waits for a person would drop
   * every run after it.
   *
   * @param catchUp how late a firing that Temporal missed in an outage is still made
   */
  public record Timing(ScheduleSpec spec, Duration catchUp, ScheduleOverlapPolicy overlap) {
    public static Timing cron(Cron cron, ZoneId zone) {
      return new Timing(
          ScheduleSpec.newBuilder()
              .addCronString(cron.line())
              .setTimezoneName(zone.getId())
              .build(),
          Duration.ofDays(7),
          ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL);
    }

    /** After an outage, only the last missed firing is made. */
    public static Timing every(Duration interval) {
      return new Timing(
          ScheduleSpec.newBuilder()
              .addInterval(
                  IntervalSpec.newBuilder().setInterval(Durations.fromMillis(interval.toMillis())))
              .build(),
          interval,
          ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL);
    }

    /** A firing waits for the run before it to close, and at most one firing waits. */
    public Timing oneAtATime() {
      return new Timing(spec, catchUp, ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE);
    }
  }

  public static WorkerSchedule daily(String taskQueue, @Nullable Cron cron, ZoneId zone) {
    return new WorkerSchedule(
        taskQueue,
        DAILY,
        DailyCollectionWorkflow.class,
        "schedule.cron",
        cron == null ? null : Timing.cron(cron, zone));
  }

  /** No task queue has a plus sign in its name, so this is never the ID of another's Schedule. */
  public String id() {
    return "winnow-" + taskQueue + (name.equals(DAILY) ? "" : "+" + name);
  }

  /** Creates, replaces or removes the Schedule. A person's pause and its note are kept. */
  public void sync(Server server) {
    if (timing == null) {
      remove(server);
      return;
    }
    Schedule wanted = wanted(timing);
    describe(server)
        .ifPresentOrElse(
            found -> replace(server, wanted.toBuilder().setState(found.getState()).build()),
            () -> create(server, wanted));
  }

  /**
   * Creates the Schedule if Temporal has lost it. It also removes one that is not configured, which
   * a worker with the previous configuration may have restored during a deploy.
   */
  public void restore(Server server) {
    if (timing == null) {
      remove(server);
    } else if (isMissing(server)) {
      create(server, wanted(timing));
      LOG.warn("Temporal had lost the schedule {}, so it was created again.", id());
    }
  }

  /** Whether it is configured and Temporal does not have it. */
  public boolean isMissing(Server server) {
    return timing != null && describe(server).isEmpty();
  }

  private Optional<Schedule> describe(Server server) {
    DescribeScheduleRequest request =
        DescribeScheduleRequest.newBuilder()
            .setNamespace(server.namespace())
            .setScheduleId(id())
            .build();
    return server.askUnless(Code.NOT_FOUND, stub -> stub.describeSchedule(request).getSchedule());
  }

  private void create(Server server, Schedule schedule) {
    CreateScheduleRequest request =
        CreateScheduleRequest.newBuilder()
            .setNamespace(server.namespace())
            .setScheduleId(id())
            .setSchedule(schedule)
            .setIdentity(server.identity())
            .setRequestId(UUID.randomUUID().toString())
            .build();
    // If it exists, another worker has just created it.
    write(() -> server.askUnless(Code.ALREADY_EXISTS, stub -> stub.createSchedule(request)));
  }

  private void replace(Server server, Schedule schedule) {
    UpdateScheduleRequest request =
        UpdateScheduleRequest.newBuilder()
            .setNamespace(server.namespace())
            .setScheduleId(id())
            .setSchedule(schedule)
            .setIdentity(server.identity())
            .setRequestId(UUID.randomUUID().toString())
            .build();
    write(() -> server.ask(stub -> stub.updateSchedule(request)));
  }

  private void write(Runnable call) {
    try {
      call.run();
    } catch (TemporalException e) {
      throw new TemporalException(
          "The schedule " + id() + " (" + setting + ") was not saved. " + e.getMessage(),
          e.getCause());
    }
  }

  private void remove(Server server) {
    DeleteScheduleRequest request =
        DeleteScheduleRequest.newBuilder()
            .setNamespace(server.namespace())
            .setScheduleId(id())
            .setIdentity(server.identity())
            .build();
    if (server.askUnless(Code.NOT_FOUND, stub -> stub.deleteSchedule(request)).isPresent()) {
      LOG.warn("Removed the schedule {}, since the configuration has no {}.", id(), setting);
    }
  }

  private Schedule wanted(Timing when) {
    return Schedule.newBuilder()
        .setAction(
            ScheduleAction.newBuilder()
                .setStartWorkflow(
                    NewWorkflowExecutionInfo.newBuilder()
                        // Temporal adds the scheduled time to the ID.
                        .setWorkflowId(name + "-" + taskQueue)
                        .setWorkflowType(
                            WorkflowType.newBuilder().setName(workflow.getSimpleName()))
                        .setTaskQueue(TaskQueue.newBuilder().setName(taskQueue))))
        .setSpec(when.spec())
        .setPolicies(
            SchedulePolicies.newBuilder()
                .setOverlapPolicy(when.overlap())
                .setCatchupWindow(Durations.fromMillis(when.catchUp().toMillis())))
        .build();
  }
}
