package winnow.benchmark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.starter.Starter;
import winnow.testing.Database;
import winnow.testing.TemporalServer;

/**
 * Not a test: it prints the figures of docs/performance.md, and checks only that the charges are
 * right.
 */
class Benchmark {
  @AutoClose final TemporalServer temporal = new TemporalServer();
  @TempDir Path folder;

  private static void print(String what, double figure) {
    System.out.printf(Locale.ROOT, "%-62s %8.2f%n", what, figure);
  }

  private static double median(DoubleSupplier run) {
    return DoubleStream.generate(run).limit(3).sorted().toArray()[1];
  }

  @Test
  void days() throws IOException {
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      bench.start();
      print("40,000 users, no latency (s)", median(() -> bench.day(40_000)));
      for (int millis : new int[] {200, 1000}) {
        bench.site.bank.latency = Duration.ofMillis(millis);
        double day = bench.day(40_000);
        print("40,000 users, " + millis + " ms a call (s)", day);
        print("  against a bare loop", day / bench.floor(40_000));
      }
      bench.site.bank.latency = Duration.ZERO;
      print("One user, from the start to the result (s)", median(() -> oneUser(bench)));
      print("100,000 users (s)", bench.day(100_000));
      print("1,000,000 users (s)", bench.day(1_000_000));
      bench.makeDue(1_000_000);
      bench.workflows.daily(null);
      await().atMost(Duration.ofMinutes(5)).until(() -> bench.site.bank.calls.size() > 400);
      print("One user, in the middle of such a day (s)", median(() -> oneUser(bench)));
      print("  calls of that day made by then, of about 4,000", bench.site.bank.calls.size());
    }
  }

  private static double oneUser(Bench bench) {
    Starter starter = Starter.on(bench.workflows.client(), bench.site.taskQueue);
    LocalDate today = bench.site.config().today();
    return Bench.seconds(
        () -> starter.collect(UUID.randomUUID().toString(), today, Bench.users(1)).result());
  }

  @Test
  void startUp() throws IOException {
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      for (String command : List.of("--help", "status", "demo")) {
        print("winnow " + command + " (s)", median(() -> bench.time(command)));
      }
    }
  }

  @Test
  void agedSqlite() throws IOException {
    aged(Database.SQLITE);
  }

  @Test
  void agedPostgresql() throws IOException {
    aged(Database.POSTGRESQL);
  }

  private void aged(Database database) throws IOException {
    try (Bench empty = new Bench(temporal, folder, database);
        Bench aged = new Bench(temporal, folder, database)) {
      aged.age(10);
      empty.start();
      aged.start();
      print(
          database + ": 100,000 users, ten million entries against none",
          median(() -> aged.day(100_000) / empty.day(100_000)));
      print("  100,000 users (s)", aged.day(100_000));
      print("  /metrics (s)", median(aged::scrape));
      print("  status (s)", median(() -> aged.time("status")));
      print("  user (s)", median(() -> aged.time("user", aged.site.bank.calls.get(0).get(0))));
      LocalDate oldest = aged.site.config().today().minusDays(10);
      for (String format : List.of("text", "html", "csv", "json")) {
        print(
            "  report of a million entries, " + format + " (s)",
            aged.time("report", "--date", oldest.toString(), "--format", format));
      }
      print(
          "  export of a million entries (s)",
          aged.time("export", "--date", oldest.toString(), "--out", "lake"));
      print(
          "  purge of a million entries (s)",
          aged.time("purge", "--before", oldest.plusDays(1).toString()));
    }
  }
}
