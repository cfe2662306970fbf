package winnow.benchmark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import winnow.starter.Starter;
import winnow.testing.Database;

/** Daily runs of several sizes, and how quickly a command starts. */
class DailyBenchmark extends BenchmarkCase {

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
}
