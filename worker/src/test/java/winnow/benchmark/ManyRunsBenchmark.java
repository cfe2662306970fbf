package winnow.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;
import winnow.testing.Bank;
import winnow.testing.Database;
import winnow.testing.LaterBank;

/** Many workflows that are open at once. */
class ManyRunsBenchmark extends BenchmarkCase {
  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final int BATCH_SIZE = 10;

  @Test
  void oneUserCollections() throws IOException {
    int count = sized(300);
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      bench.start();
      bench.site.bank.charges.clear();
      Starter starter = Starter.on(bench.workflows.client(), bench.site.taskQueue);
      LocalDate today = bench.site.config().today();
      Runnable collectAll =
          () ->
              Bench.users(count).stream()
                  .map(user -> starter.collect(user, today, List.of(user)))
                  .toList()
                  .forEach(CollectionHandle::result);
      print(count + " one-user collections, started at once (s)", Bench.seconds(collectAll));
      assertThat(bench.site.bank.charges).hasSize(count);
    }
  }

  @Test
  void parkedBatches() throws IOException {
    int count = sized(200);
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      bench.site.set("provider.batch_size", BATCH_SIZE).set("provider.pause_after", 0);
      bench.startCold();
      bench.makeDue(count * BATCH_SIZE);
      bench.site.bank.scripts.addAll(
          Collections.<Bank.Script>nCopies(count, users -> Bank.reply(200, "A new format")));
      bench.workflows.daily(null);
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> bench.needingAttention().size() == count);
      print(count + " parked batches: status (s)", median(() -> bench.time("status")));
      print("  its lines", (double) bench.run("status").lines().count());
      print("  /metrics (s)", median(bench::scrape));
      print("  resolve --all recheck (s)", bench.time("resolve", "--all", "recheck"));
      print(
          "  update resolve_all (s)",
          Bench.seconds(
              () ->
                  assertThatThrownBy(
                          () -> bench.timeUpdate("resolve_all", Map.of("decision", "recheck")))
                      .hasStackTraceContaining("Decided 0 of " + count)));
      assertThat(bench.site.bank.calls).hasSize(count);
    }
  }

  @Test
  void submittedBatches() throws IOException {
    int count = sized(2000);
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE);
        LaterBank provider = new LaterBank(bench.site)) {
      bench.site.set("provider.batch_size", BATCH_SIZE);
      bench.startCold();
      bench.makeDue(count * BATCH_SIZE);
      bench.site.bank.bad.clear();
      provider.insteadOfResult = LaterBank::created;
      String daily = bench.workflows.daily(null);
      print(
          count + " batches, until all are submitted (s)",
          Bench.seconds(
              () -> await().atMost(PATIENCE).until(() -> bench.site.bank.calls.size() == count)));
      print("  status (s)", bench.time("status"));
      provider.insteadOfResult = () -> null;
      print(
          "  from their results being ready to the end (s)",
          Bench.seconds(() -> bench.workflows.result(daily)));
      print("  look-ups for each", provider.lookups.size() / (double) count);
      assertThat(bench.workflows.result(daily).collected()).isEqualTo((long) count * BATCH_SIZE);
      assertThat(Set.copyOf(bench.site.bank.charges.values())).containsOnly(1);
    }
  }
}
