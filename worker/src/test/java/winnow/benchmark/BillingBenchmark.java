package winnow.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import winnow.starter.Starter;
import winnow.testing.Bank;
import winnow.testing.Database;
import winnow.workflows.format.Json;

/** How billing and Winnow keep in step, on a day of 100,000 debts. */
class BillingBenchmark extends BenchmarkCase {
  private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);

  private final int debts = sized(100_000);

  private Bench bench() throws IOException {
    Bench bench = new Bench(temporal, folder, Database.SQLITE);
    bench
        .site
        .set("provider.request", "{user_ids: map(.user_id), debits: $debits}")
        .set("retries", Map.of("reasons", List.of("AM04"), "after", List.of("1ms")));
    bench.site.bank.due =
        IntStream.range(0, debts)
            .mapToObj(
                at ->
                    "{\"user_id\":"
                        + at
                        + ",\"reference\":\"inv-"
                        + at
                        + "\",\"amount\":\"19.90\",\"currency\":\"EUR\"}")
            .collect(joining(",", "[", "]"));
    return bench;
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  @Test
  void debtWorkflowRetriesAndWithdrawals() throws IOException {
    try (Bench bench = bench()) {
      bench.startCold();
      Starter billing = Starter.on(bench.workflows.client(), bench.site.taskQueue).by("billing");
      List<String> others = IntStream.range(0, 500).mapToObj(at -> "other-" + at).toList();
      long began = System.nanoTime();
      String day = bench.workflows.daily(null);
      await()
          .atMost(Duration.ofMinutes(10))
          .until(() -> bench.site.bank.charges.size() > debts / 3);
      print(
          debts + " debts: DebtWorkflow shows one, in the middle of the day (s)",
          median(() -> Bench.seconds(() -> billing.debts(List.of("inv-7")))));
      print(
          "  and withdraws 500 (s)", Bench.seconds(() -> billing.withdraw(others, "paid by card")));
      bench.workflows.result(day);
      print("  the day (s)", (System.nanoTime() - began) / 1e9);

      String returns =
          "reference,status,code\n"
              + lines(20_000, at -> "inv-" + at * (debts / 20_000) + ",returned,AM04");
      bench.time("pause"); // So that the schedule sends no retry meanwhile.
      bench.time("reconcile", bench.site.write("returns.csv", returns).toString());
      print(
          "  retries --dry-run, asking the source about 20,000 (s)",
          bench.time("retries", "--dry-run"));
      bench.time("resume");
      print("  retries --wait (s)", bench.time("retries", "--wait"));
      assertThat(bench.site.bank.charges.values().stream().filter(times -> times == 2))
          .hasSize(20_000);

      String paid = bench.site.write("paid.txt", lines(debts, at -> "inv-" + at)).toString();
      print(
          "  withdraw --file, of them all (s)",
          bench.time("withdraw", "--file", paid, "--note", "a benchmark"));
    }
  }

  @Test
  void debtsChanged() throws IOException {
    AtomicLong heard = new AtomicLong();
    try (MockWebServer hook = new MockWebServer();
        Bench bench = bench()) {
      hook.setDispatcher(
          new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
              heard.addAndGet(Json.read(request.getBody().utf8()).at("/data/debts").size());
              return Bank.reply(200, "");
            }
          });
      hook.start(InetAddress.getLoopbackAddress(), 0);
      bench.site.set(
          "notify",
          List.of(
              Map.of(
                  "url",
                  "http://127.0.0.1:" + hook.getPort(),
                  "secret",
                  SECRET,
                  "events",
                  List.of("debts.changed"))));
      bench.startCold();
      print(
          debts + " debts: the day, until debts.changed has told of each (s)",
          Bench.seconds(
              () -> {
                bench.workflows.result(bench.workflows.daily(null));
                await().atMost(Duration.ofMinutes(10)).until(() -> heard.get() >= debts);
              }));
    }
  }

  @Test
  void aTableAsTheSource() throws IOException {
    try (Bench bench = bench()) {
      bench.site.withLedger();
      print(debts + " debts: check, with the list over HTTP (s)", bench.time("check"));
      String url = "jdbc:sqlite:" + folder.resolve("billing.db");
      Jdbi.create(url)
          .useHandle(
              tables ->
                  tables.execute(
                      "CREATE TABLE invoice AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < "
                          + (debts - 1)
                          + ") SELECT i AS user_id, 'inv-' || i AS reference, '19.90' AS amount, 'EUR' AS currency FROM n"));
      bench
          .site
          .set("source.url", url)
          .set("source.query", "SELECT * FROM invoice WHERE {date} IS NOT NULL");
      print("  with the list in SQLite (s)", bench.time("check"));
    }
  }
}
