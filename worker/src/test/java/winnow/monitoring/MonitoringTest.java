package winnow.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.worker.WorkerService;

class MonitoringTest {
  private static final String USER = "987654321987";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @AutoClose Site site;

  private WorkerService worker;
  private final int port = Programs.freePort();
  private final PrintStream stderr = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).set("monitoring.listen", "127.0.0.1:" + port);
    site.environment.putAll(TemporalServer.shared().environment());
    System.setErr(new PrintStream(log, true, UTF_8));
  }

  @AfterEach
  void stopAndSeeThatMicrometerDroppedNoMeter() {
    if (worker != null) {
      worker.close();
    }
    System.setErr(stderr);
    assertThat(log.toString(UTF_8)).doesNotContain("MeterRegistry", "tag keys", "micrometer");
  }

  private void startWorker() {
    worker = WorkerService.start(site.config(), site.environment);
  }

  private HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
            HttpResponse.BodyHandlers.ofString());
  }

  private Map<String, Double> metrics() throws IOException, InterruptedException {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .collect(
            toMap(
                line -> line.substring(0, line.lastIndexOf(' ')).replace("\"", ""),
                line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
  }

  private void notifyAt(int hookPort) {
    site.set(
        "notify",
        List.of(
            Map.of(
                "url",
                "http://127.0.0.1:" + hookPort,
                "secret",
                "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0")));
  }

  @Test
  void theGaugesFollowTheLedgerAndAreTrueAfterARestart() throws Exception {
    notifyAt(Programs.freePort());
    startWorker();
    assertThat(metrics())
        .containsEntry("winnow_entries{outcome=collected}", 0.0)
        .containsEntry("winnow_brake", 0.0);
    site.bank.due = "[1, 2, " + USER + ", null]";
    site.bank.bad.add(USER);
    assertThat(site.winnow("daily", "--wait").code()).as("for the invalid entry").isEqualTo(3);
    site.bank.loseNextReply();
    assertThat(site.winnow("collect", "3", "--wait").code()).isEqualTo(3);
    site.winnow("pause");

    await()
        .atMost(PATIENCE)
        .until(
            () ->
                metrics().keySet().stream()
                    .anyMatch(name -> name.startsWith("temporal_workflow_completed_total")));
    assertThat(metrics())
        .containsKey("winnow_calls_seconds_sum{verdict=accepted}")
        .containsEntry("winnow_calls_seconds_count{verdict=accepted}", 1.0)
        .containsEntry("winnow_calls_seconds_count{verdict=named}", 1.0)
        .containsEntry("winnow_calls_seconds_count{verdict=unclear}", 1.0);
    assertThat(metrics().keySet()).noneMatch(name -> name.contains(USER));
    String date = "{date=" + site.config().today() + "}";

    worker.close();
    site.clock = Clock.offset(site.clock, Duration.ofMinutes(1));
    startWorker();

    Map<String, Double> metrics = metrics();
    Map.ofEntries(
            entry("winnow_entries{outcome=collected}", 2),
            entry("winnow_entries{outcome=rejected}", 1),
            entry("winnow_entries{outcome=invalid}", 1),
            entry("winnow_entries{outcome=in_doubt}", 1),
            entry("winnow_batches_needing_attention{cause=in_doubt}", 1),
            entry("winnow_batches_needing_attention{cause=refused}", 0),
            entry("winnow_brake", 1),
            entry("winnow_problems{kind=brake}", 1),
            entry("winnow_problems{kind=in_doubt}", 1),
            entry("winnow_problems{kind=refused}", 0),
            entry("winnow_day_complete" + date, 0),
            entry("winnow_ledger_up", 1),
            entry("winnow_ready", 1))
        .forEach((name, value) -> assertThat(metrics).containsEntry(name, (double) value));
    assertThat(metrics.get("winnow_events_undelivered")).isGreaterThanOrEqualTo(3);
    assertThat(metrics.get("winnow_oldest_open_entry_age_seconds")).isBetween(60.0, 600.0);
    assertThat(metrics.get("winnow_oldest_undelivered_event_age_seconds")).isBetween(60.0, 600.0);
    assertThat(
            Instant.ofEpochSecond(
                metrics.get("winnow_last_daily_finished_timestamp_seconds").longValue()))
        .isBetween(Instant.now().minusSeconds(600), Instant.now());
    assertThat(site.winnow("status").out())
        .containsPattern("Undelivered events for notify\\[0]: \\d \\(.+\\)");
    assertThat(
            Pattern.compile("winnow_\\w+")
                .matcher(Files.readString(Path.of("../deploy/prometheus/alerts.yml")))
                .results()
                .map(MatchResult::group))
        // It has a series for each topic, so ArchivingTest checks it.
        .filteredOn(used -> !used.equals("winnow_archive_lag"))
        .isSubsetOf(metrics.keySet().stream().map(name -> name.split("\\{", -1)[0]).toList());
  }

  @Test
  void sumsAndAShortfallShowInTheGaugesAndInStatus() throws Exception {
    site.set("provider.request", "{user_ids: map(.user_id)}");
    startWorker();
    site.bank.due =
        "[{'user_id': 1, 'amount': '1250.50', 'currency': 'EUR'}, null]".replace('\'', '"');
    site.winnow("daily", "--wait");

    assertThat(metrics())
        .containsEntry("winnow_problems{kind=shortfall}", 1.0)
        .containsEntry(
            "winnow_day_amount{currency=EUR,date=" + site.config().today() + ",outcome=collected}",
            1250.5);
    assertThat(site.winnow("status").out()).contains("EUR 1,250.50 collected.");

    Path returns =
        site.write("returns.csv", "user_id,status,amount,currency\n1,returned,1250.50,EUR\n");
    assertThat(site.winnow("reconcile", returns.toString()).code()).isZero();
    assertThat(metrics())
        .containsEntry(
            "winnow_day_returned_amount{currency=EUR,date=" + site.config().today() + "}", 1250.5);
  }

  @Test
  void aFailingSourceShowsInTheMetricThatItsAlertReads() {
    site.set("source.url", "http://127.0.0.1:" + Programs.freePort())
        .set("provider.give_up_after", "1s");
    startWorker();
    site.winnow("daily");

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> assertThat(metrics()).containsEntry("winnow_problems{kind=source}", 1.0));
  }

  @Test
  void aTargetThatNeverAnswersHoldsUpNoCollection() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      notifyAt(silent.getLocalPort());
      startWorker();
      site.winnow("collect", "1", "--wait");
      try (Socket unused = silent.accept()) {
        assertThat(site.winnow("collect", "2", "--wait").out()).contains("1 collected");
        assertThat(metrics()).containsEntry("winnow_events_undelivered", 2.0);
      }
    }
  }

  @Test
  void withoutItsLedgerAWorkerIsAliveAndNotReady() throws Exception {
    startWorker();
    assertThat(get("/ready").statusCode()).isEqualTo(200);
    assertThat(get("/other").statusCode()).isEqualTo(404);
    assertThat(metrics()).containsEntry("winnow_ledger_up", 1.0);
    Jdbi ledger = Jdbi.create(site.config().ledgerUrl());

    ledger.useHandle(handle -> handle.execute("ALTER TABLE control RENAME TO gone"));
    assertThat(get("/health").statusCode()).isEqualTo(200);
    assertThat(get("/ready"))
        .returns(503, HttpResponse::statusCode)
        .returns("The ledger cannot be written.\n", HttpResponse::body);
    assertThat(metrics())
        .containsEntry("winnow_ledger_up", 0.0)
        .containsEntry("winnow_ready", 0.0)
        .containsKey("winnow_brake");

    ledger.useHandle(handle -> handle.execute("ALTER TABLE gone RENAME TO control"));
    assertThat(get("/ready").statusCode()).isEqualTo(200);
  }

  @Test
  void aPortThatIsTakenStopsTheStartAndNamesTheKey() throws IOException {
    try (ServerSocket unused = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(this::startWorker)
          .hasMessageStartingWith("monitoring.listen: cannot listen on ")
          .hasMessageContaining(":" + port);
    }
  }
}
