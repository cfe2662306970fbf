package winnow.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Timestamp;
import io.temporal.api.workflowservice.v1.ListScheduleMatchingTimesRequest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.calendar.Cron;
import winnow.testing.TemporalServer;

/**
 * Winnow reads the cron line to know when a day is missing, and Temporal to fire. They must agree.
 */
class CronOnTemporalTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");
  private final LocalDate first = LocalDate.now(ZONE).plusDays(2);
  private final LocalDate end = first.plusYears(1);

  private static Timestamp justBefore(LocalDate date) {
    return Timestamp.newBuilder().setSeconds(date.atStartOfDay(ZONE).toEpochSecond() - 1).build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0 9 * * *",
        "30 1 * * *",
        "30 2,4 * * *",
        "0 9 * * 7",
        "0 9 * * 1-7",
        "0 9 * * 5-7,2",
        "0 9 * * sun-thu",
        "0 9 * * SAT-SUN",
        "0 9 * * MON-FRI",
        "0 9 * * */2",
        "0 9 * * 7/2",
        "0 9 * * 1-5/2",
        "0 9 */10 * *",
        "0 9 2/10 * *",
        "0 9 1-10/3,28-31 * *",
        "0 9 1 */5 *",
        "0 9 1 jan-mar,JUL *",
        "5/20 9-17/4 1 * *"
      })
  void bothFireFirstAtTheSameMomentOnEveryDayOfAYear(String line) {
    Cron cron = Cron.parse(line, ZONE, Instant.now());
    String taskQueue = "cron-" + UUID.randomUUID();
    try (Server server = Server.connect(TemporalServer.shared().environment(), "test", null)) {
      WorkerSchedule schedule = WorkerSchedule.daily(taskQueue, cron, ZONE);
      schedule.sync(server);
      ListScheduleMatchingTimesRequest year =
          ListScheduleMatchingTimesRequest.newBuilder()
              .setNamespace(server.namespace())
              .setScheduleId(schedule.id())
              .setStartTime(justBefore(first))
              .setEndTime(justBefore(end))
              .build();
      Map<LocalDate, Instant> temporal = new TreeMap<>();
      server
          .client()
          .getWorkflowServiceStubs()
          .blockingStub()
          .listScheduleMatchingTimes(year)
          .getStartTimeList()
          .stream()
          .map(time -> Instant.ofEpochSecond(time.getSeconds()))
          .forEach(time -> temporal.putIfAbsent(LocalDate.ofInstant(time, ZONE), time));
      WorkerSchedule.daily(taskQueue, null, ZONE).sync(server);

      assertThat(List.copyOf(temporal.values()))
          .isNotEmpty()
          .isEqualTo(first.datesUntil(end).flatMap(date -> cron.firstOn(date).stream()).toList());
    }
  }
}
