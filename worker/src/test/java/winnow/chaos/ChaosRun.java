package winnow.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.cli.Winnow;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.OpenBatches;
import winnow.testing.Bank;
import winnow.testing.LaterBank;
import winnow.testing.Postgres;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.workflows.Cause;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Two overlapping daily runs on real servers, while everything is killed in turn. It takes minutes,
 * so its name keeps it out of the usual test run: docs/concepts/promises.md has the command.
 */
class ChaosRun {
  private static final int USERS = Integer.getInteger("users", 100_000);
  private static final int BATCH_SIZE = 250;
  private static final int BAD_ONE_IN = 997;
  private static final int ROUNDS = 12;
  private static final Duration LIMIT = Duration.ofMinutes(20);
  private static final File LOG = new File("target/chaos-workers.log");

  private final Instant began = Instant.now();
  private final Map<String, Integer> tally = new ConcurrentSkipListMap<>();
  private final Process[] workers = new Process[2];
  @AutoClose private Site site;
  @AutoClose private LaterBank later;
  @AutoClose private Postgres postgres;
  @AutoClose private TemporalServer temporal;

  @BeforeEach
  void startServers(@TempDir Path folder) throws IOException {
    Files.deleteIfExists(LOG.toPath());
    postgres = new Postgres();
    temporal = new TemporalServer("--db-filename", folder.resolve("temporal.db").toString());
    site = new Site(folder);
    site.environment.putAll(temporal.environment());
    site.set("ledger.url", postgres.newDatabase())
        .set("provider.batch_size", BATCH_SIZE)
        .set("provider.timeout", "10s");
    site.bank.due = Json.write(IntStream.rangeClosed(1, USERS).toArray());
    IntStream.rangeClosed(1, USERS / BAD_ONE_IN)
        .forEach(n -> site.bank.bad.add("" + n * BAD_ONE_IN));
    Random random = new Random(1);
    random
        .ints(10L * USERS / BATCH_SIZE, 0, 100)
        .forEach(
            roll -> site.bank.scripts.add(users -> answer(roll, () -> site.bank.honest(users))));
  }

  /** Each call takes a while, so that a kill can land before the charge or after it. */
  private MockResponse answer(int roll, Supplier<MockResponse> process)
      throws InterruptedException {
    Thread.sleep(150);
    if (roll < 2) {
      count("calls dropped before the charge");
      return Bank.dropped();
    }
    if (roll < 4) {
      count("calls answered 429");
      return Bank.reply(429, "");
    }
    MockResponse reply = process.get();
    Thread.sleep(150);
    if (roll < 8) {
      count("replies dropped, or replaced by a 502");
      return roll < 7 ? Bank.dropped() : Bank.reply(502, "");
    }
    return reply;
  }

  @AfterEach
  void stopWorkers() {
    Stream.of(workers).filter(Objects::nonNull).forEach(ChaosRun::kill);
  }

  @Test
  void withAProviderThatAnswersAtOnce() throws InterruptedException {
    nobodyIsChargedTwiceAndTheLedgerEqualsTheProvidersCount();
  }

  /**
   * A person decides only the doubts whose calls never arrived, so look-ups must end the others.
   */
  @Test
  void withAProviderThatAnswersLater() throws InterruptedException, IOException {
    Random random = new Random(2);
    later = new LaterBank(site);
    later.script = process -> answer(random.nextInt(100), process);
    later.insteadOfResult =
        () -> {
          int roll = random.nextInt(100);
          count(roll < 15 ? "look-ups that failed or lagged" : "look-ups that were answered");
          return roll < 15
              ? List.of(Bank.dropped(), Bank.reply(404, ""), Bank.reply(500, "")).get(roll % 3)
              : roll < 40 ? LaterBank.created() : null;
        };
    nobodyIsChargedTwiceAndTheLedgerEqualsTheProvidersCount();
    assertThat(tally).doesNotContainKey("doubts decided collected");
  }

  private void nobodyIsChargedTwiceAndTheLedgerEqualsTheProvidersCount()
      throws InterruptedException {
    int good = USERS - site.bank.bad.size();
    until(() -> temporal.cli("operator", "search-attribute", "list").contains("CollectionState"));
    winnow("daily");
    for (int round = 1; round <= ROUNDS; round++) {
      int progress = good * round / (ROUNDS + 2);
      until(() -> site.bank.charges.size() >= progress);
      awaitACall();
      strike(round);
    }
    until(
        () ->
            temporal
                .cli(
                    "workflow",
                    "count",
                    "-q",
                    "ExecutionStatus = 'Running' AND WorkflowType != 'OperatorWorkflow'")
                .strip()
                .equals("Total: 0"));

    JsonNode report = Json.read(winnow("report", "--format", "json"));
    List<String> collected =
        report
            .path("entries")
            .valueStream()
            .filter(entry -> entry.path("outcome").asText().equals("collected"))
            .map(entry -> entry.path("user_id").asText())
            .toList();
    long twice = site.bank.charges.values().stream().filter(charges -> charges > 1).count();
    System.out.printf(
        "%d s, %d calls. Provider: %d users charged, %d twice.%nLedger: %s%n%s%n",
        Duration.between(began, Instant.now()).toSeconds(),
        site.bank.calls.size(),
        site.bank.charges.size(),
        twice,
        ((ObjectNode) report).retain("total", "collected", "rejected", "skipped"),
        tally);
    assertThat(twice).isZero();
    assertThat(collected.size()).isEqualTo(site.bank.charges.size()).isEqualTo(good);
    assertThat(new HashSet<>(collected).equals(site.bank.charges.keySet()))
        .as("the ledger and the provider name the same users")
        .isTrue();
    assertThat(report.path("total").asInt()).isEqualTo(2 * USERS);
    assertThat(
            temporal
                .cli(
                    "workflow",
                    "count",
                    "-q",
                    "ExecutionStatus != 'Completed' AND ExecutionStatus != 'ContinuedAsNew'"
                        + " AND WorkflowType != 'OperatorWorkflow' AND WorkflowType != 'LookupWorkflow'")
                .strip())
        .isEqualTo("Total: 0");
    // The second list skips users whose calls are open, and some of those are then rejected.
    assertThat(Json.read(site.winnow("status", "--format", "json").out()).path("problems"))
        .allMatch(problem -> problem.path("kind").asText().equals("shortfall"));
  }

  private void strike(int round) throws InterruptedException {
    switch (round % 4) {
      case 2 -> {
        count("crashes of PostgreSQL");
        postgres.stop();
        Thread.sleep(
            Duration.ofSeconds(2L * round).toMillis()); // The later outages outlast a call.
        postgres.start();
      }
      case 0 -> {
        count("kills of Temporal");
        temporal.close();
        temporal.start();
      }
      default -> {
        count("kills of a worker");
        kill(workers[round / 2 % 2]);
      }
    }
    if (round == 3) {
      winnow("daily"); // The same users again, while the first run is under way.
    }
  }

  /** So that the next fault finds a call in flight, unless no call is left to make. */
  private void awaitACall() {
    int calls = site.bank.calls.size();
    until(
        () ->
            site.bank.calls.size() > calls
                || site.bank.charges.size() + site.bank.bad.size() == USERS);
  }

  /** Meanwhile dead workers are started again, and a person answers what Winnow asks. */
  private void until(BooleanSupplier condition) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(250))
        .atMost(Duration.between(Instant.now(), began.plus(LIMIT)))
        .until(
            () -> {
              if (condition.getAsBoolean()) {
                return true;
              }
              restartWorkers();
              decideTruthfully();
              return false;
            });
  }

  private void restartWorkers() throws IOException {
    for (int at = 0; at < workers.length; at++) {
      if (workers[at] == null || !workers[at].isAlive()) {
        ProcessBuilder command =
            new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + site.folder,
                "-cp",
                System.getProperty("java.class.path"),
                Winnow.class.getName(),
                "worker",
                "--config",
                site.folder.resolve("winnow.yaml").toString());
        command.environment().keySet().removeIf(name -> name.startsWith("TEMPORAL_"));
        command.environment().putAll(site.environment);
        workers[at] =
            command
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(LOG))
                .start();
        count("starts of a worker");
      }
    }
  }

  private void decideTruthfully() {
    try (Ledger ledger = site.config().openLedger()) {
      for (OpenBatches.OpenBatch batch : new OpenBatches(ledger).open()) {
        if (batch.obstacle() instanceof Step.Parked parked) {
          assertThat(parked.cause()).as(parked.why()).isEqualTo(Cause.IN_DOUBT);
          String attempt = parked.call().attempt();
          if (later != null && later.has(attempt)) {
            continue;
          }
          // The provider charges a whole call or none of it.
          boolean charged =
              later == null
                  && Json.read(AttemptDetails.find(ledger, attempt).orElseThrow().request().utf8())
                      .path("user_ids")
                      .valueStream()
                      .allMatch(user -> site.bank.charges.containsKey(user.asText()));
          String decision = charged ? "collected" : "retry";
          // It is refused if a late reply has settled the doubt in the meantime.
          if (site.winnow("resolve", batch.workflowId(), decision, "--attempt", attempt).code()
              == 0) {
            count("doubts decided " + decision);
          }
        }
      }
      if (new Brake(ledger).reason().isPresent()) {
        assertThat(new Brake(ledger).reason().get()).endsWith("in a row needed attention");
        count("times that the brake pulled itself");
        winnow("resume");
      }
    }
  }

  private String winnow(String... words) {
    Site.Ran ran = site.winnow(words);
    assertThat(ran.code())
        .as("winnow %s: %s %s", words[0], ran.err(), Text.line(ran.out(), 2000))
        .isZero();
    return ran.out();
  }

  private void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  private static void kill(Process process) {
    process.destroyForcibly().onExit().join();
  }
}
