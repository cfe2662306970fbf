package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;
import io.temporal.testing.TestWorkflowEnvironment;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.ledger.db.Ledger;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.testing.Workflows;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;
import winnow.workflows.Totals;

/** The real workflows, ledger and sockets, on a server whose clock jumps over timers. */
@Timeout(240)
class TimeSkippingTest {
  private static final SearchAttributeKey<OffsetDateTime> SCHEDULED =
      SearchAttributeKey.forOffsetDateTime("TemporalScheduledStartTime");

  @AutoClose Site site;
  TestWorkflowEnvironment server;
  Workflows workflows;
  Ledger ledger;
  Engine engine;

  /** When each call arrived, on the calendar's wall clock. */
  final List<LocalDateTime> arrivals = new CopyOnWriteArrayList<>();

  /** Lets a call take longer than it really does. */
  volatile Duration ahead = Duration.ZERO;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site =
        new Site(folder)
            .set("calendar.zone", "UTC")
            .set("calendar.weekend", List.of("saturday", "sunday"))
            .set("provider.timeout", "5m");
  }

  private void startAt(String moment) {
    server =
        TestWorkflowEnvironment.newInstance(
            Embedded.options()
                .registerSearchAttribute(
                    SCHEDULED.getName(), IndexedValueType.INDEXED_VALUE_TYPE_DATETIME)
                .setInitialTime(Instant.parse(moment))
                .build());
    InstantSource time = () -> Instant.ofEpochMilli(server.currentTimeMillis()).plus(ahead);
    site.clock = time.withZone(ZoneOffset.UTC);
    ledger = site.config().openLedger();
    engine = new Engine(site.config(), ledger, new SimpleMeterRegistry());
    engine.start(server.getWorkerFactory());
    workflows = new Workflows(server.getWorkflowClient(), site.taskQueue);
  }

  @AfterEach
  void stop() {
    server.close();
    engine.close();
    ledger.close();
  }

  private void nextCall(Bank.Script script) {
    site.bank.scripts.add(
        users -> {
          arrivals.add(
              LocalDateTime.ofInstant(site.clock.instant(), ledger.policy().calendar().zone())
                  .truncatedTo(ChronoUnit.MINUTES));
          return script.answer(users);
        });
  }

  @Test
  void aUserOnEveryListOfALongWeekendIsChargedOnceOnTuesday() {
    site.set("calendar.holidays", List.of("2027-01-04")).set("calendar.hours", "09:00-16:00");
    site.bank.due = "[7]";
    startAt("2027-01-02T10:00:00Z");
    nextCall(site.bank::honest);
    List<String> days = new ArrayList<>();

    for (int day = 0; day < 4; day++) {
      days.add(workflows.daily(null));
      await().atMost(Workflows.PATIENCE).until(() -> site.bank.fetches.size() == days.size());
      server.sleep(Duration.ofDays(1));
    }

    List<Totals> results = days.stream().map(workflows::result).toList();
    assertThat(site.bank.fetches)
        .containsExactly(
            "/due/2027-01-02", "/due/2027-01-03", "/due/2027-01-04", "/due/2027-01-05");
    assertThat(results).map(Totals::collectionDate).containsOnly(LocalDate.parse("2027-01-05"));
    assertThat(results).map(Totals::collected).containsExactlyInAnyOrder(1L, 0L, 0L, 0L);
    assertThat(site.bank.calls).hasSize(1);
    assertThat(arrivals).containsExactly(LocalDateTime.parse("2027-01-05T09:00"));
  }

  @Test
  void withLeadDaysEachDueDateOfAMonthOverEasterIsFetchedOnceAndSentOnItsDay() {
    site.set("calendar.lead_days", 2)
        .set("calendar.holidays", List.of("2027-03-26", "2027-03-29"))
        .set("provider.request", "{user_ids: map(.user_id)}")
        .set("review.hand_started", true);
    // The user who is due on a date has that date as their ID.
    site.bank.dueAt = target -> "[" + target.replaceAll("\\D", "") + "]";
    startAt("2027-03-15T09:00:00Z");
    Map<LocalDate, LocalDate> sentOn = new ConcurrentHashMap<>();
    for (int call = 0; call < 40; call++) {
      nextCall(
          users -> {
            sentOn.put(
                LocalDate.parse(users.get(0), DateTimeFormatter.BASIC_ISO_DATE),
                LocalDate.ofInstant(site.clock.instant(), ZoneOffset.UTC));
            return site.bank.honest(users);
          });
    }

    // This server has no Schedules, so each firing is started as a Schedule would start it.
    for (int day = 0; day < 31; day++) {
      SearchAttributes firing =
          SearchAttributes.newBuilder()
              .set(SCHEDULED, site.clock.instant().atOffset(ZoneOffset.UTC))
              .build();
      String id =
          workflows.start(
              "DailyCollectionWorkflow",
              workflows.options().setTypedSearchAttributes(firing),
              null);
      // Waiting for the result instead would let the server skip ahead while children start.
      await()
          .pollInterval(Duration.ofMillis(10))
          .atMost(Workflows.PATIENCE)
          .until(() -> workflows.stub(id).describe().getCloseTime() != null);
      server.sleep(Duration.ofDays(1));
    }

    // The firings of Monday 15 March to Wednesday 14 April.
    List<LocalDate> due = LocalDate.of(2027, 3, 17).datesUntil(LocalDate.of(2027, 4, 17)).toList();
    assertThat(site.bank.fetches)
        .containsExactlyInAnyOrderElementsOf(due.stream().map(date -> "/due/" + date).toList());
    List<LocalDate> open =
        LocalDate.of(2027, 3, 1)
            .datesUntil(LocalDate.of(2027, 5, 1))
            .filter(
                day ->
                    day.getDayOfWeek().getValue() < 6
                        && !List.of("2027-03-26", "2027-03-29").contains(day.toString()))
            .toList();
    assertThat(due)
        .allSatisfy(
            date ->
                assertThat(sentOn)
                    .containsEntry(
                        date, open.get((int) open.stream().filter(date::isAfter).count() - 2)));
    assertThat(sentOn).containsEntry(LocalDate.of(2027, 3, 30), LocalDate.of(2027, 3, 24));
    assertThat(site.bank.calls).hasSameSizeAs(due);
  }

  @Test
  void aRetryThatPassesTheCutOffWaitsForTheNextBusinessDay() {
    site.set("calendar.hours", "09:00-16:00");
    startAt("2027-01-08T15:50:00Z");
    nextCall(users -> new MockResponse.Builder().code(429).addHeader("Retry-After", "900").build());
    nextCall(site.bank::honest);

    assertThat(workflows.result(workflows.collect(1)).collected()).isEqualTo(1);
    assertThat(arrivals).hasSize(2).endsWith(LocalDateTime.parse("2027-01-11T09:00"));
  }

  @Test
  void aCallThatCrossesMidnightCountsOnTheLaterDay() {
    startAt("2027-01-04T23:57:00Z");
    nextCall(
        users -> {
          ahead = Duration.ofMinutes(4);
          return site.bank.honest(users);
        });
    assertThat(workflows.result(workflows.collect(1)).collectionDate()).hasToString("2027-01-04");
    ahead = Duration.ZERO; // A worker whose clock stayed ahead would send nothing.
    server.sleep(Duration.ofHours(9));

    // The date is given, since the server's clock can jump while a result is awaited.
    Totals tuesday =
        workflows.result(
            workflows.start(
                "CollectionWorkflow",
                workflows.options(),
                "{'user_ids': [1], 'collection_date': '2027-01-05'}"));

    assertThat(tuesday.skipped()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "Pacific/Kiritimati, 2027-01-08T11:00:00Z, 2027-01-11T09:00", // Friday in UTC is Saturday
    // there.
    "Pacific/Pago_Pago, 2027-01-08T10:00:00Z, 2027-01-08T09:00", // And Thursday night here.
    "Europe/Berlin, 2027-03-27T12:00:00Z, 2027-03-29T09:00",
    "Europe/Berlin, 2027-10-30T12:00:00Z, 2027-11-01T09:00"
  })
  void theDayOpensOnTheBanksWallClockInAnyZoneAndAcrossDaylightSaving(
      String zone, String start, LocalDateTime opening) {
    site.set("calendar.zone", zone).set("calendar.hours", "09:00-16:00");
    startAt(start);
    nextCall(site.bank::honest);

    assertThat(workflows.result(workflows.collect(1)).collected()).isEqualTo(1);
    assertThat(arrivals).containsExactly(opening);
  }

  @Test
  void aBankThatSaysItIsClosedIsAskedAgainOnTheNextBusinessDay() {
    site.set("provider.reply.closed", ".closed");
    startAt("2027-01-07T20:00:00Z");
    nextCall(users -> Bank.reply(200, "{\"status\": \"Error\", \"closed\": true}"));
    nextCall(site.bank::honest);

    assertThat(workflows.result(workflows.collect(1)).collected()).isEqualTo(1);
    assertThat(arrivals).hasSize(2).endsWith(LocalDateTime.parse("2027-01-08T00:00"));
  }

  @Test
  void aBatchThatStaysParkedKeepsASmallHistoryAndCanBeDecidedMonthsLater() {
    startAt("2027-01-04T09:00:00Z");
    site.bank.loseNextReply();
    String id = workflows.collect(1, 2);
    String attempt = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();

    // Each run is like the one before, so five of them show what any number would.
    Set<String> runs = new HashSet<>();
    while (runs.size() < 5) {
      server.sleep(Duration.ofHours(6));
      assertThat(server.getWorkflowClient().fetchHistory(id).getEvents()).hasSizeLessThan(1100);
      runs.add(workflows.stub(id).describe().getExecution().getRunId());
    }
    ahead = Duration.ofDays(92);
    server.sleep(Duration.ofHours(1));

    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt())
        .isEqualTo(attempt);
    workflows.resolve(id, Decision.COLLECTED, attempt);
    assertThat(workflows.result(id).collected()).isEqualTo(2);
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void aSourceThatStaysDownNeedsAttentionAndThenClearsByItself() {
    site.bank.due = "<html>";
    startAt("2027-01-04T23:30:00Z");
    String id = workflows.daily(null);
    assertThat(workflows.awaitState(id, CollectionState.WAITING).detail()).contains("HTML");

    server.sleep(Duration.ofMinutes(61));
    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).cause())
        .isEqualTo(Cause.SOURCE);
    site.bank.due = "[1]";

    assertThat(workflows.result(id).collectionDate()).hasToString("2027-01-04");
    assertThat(workflows.status(id).state()).isEqualTo(CollectionState.DONE);
    assertThat(site.bank.fetches).containsOnly("/due/2027-01-04");
  }
}
