package winnow.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.testing.Database;
import winnow.testing.Workflows;
import winnow.workflows.CollectionState;

/** What people do to a list of 100,000 entries that have references and amounts. */
class LongListBenchmark extends BenchmarkCase {
  private final int entries = sized(100_000);

  @Test
  void importRecollectApproveAndRetry() throws IOException {
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      bench
          .site
          .set("provider.request", "{user_ids: map(.user_id), debits: $debits}")
          .set("review.entry_over", Map.of("EUR", 5000))
          .set("retries", Map.of("reasons", List.of("AM04"), "after", List.of("1ms")));
      bench.startCold();
      String today = bench.site.config().today().toString();

      String imported = list(bench, "imported", Bench.users(entries));
      print(
          entries + " entries: import (s)",
          bench.time("import", "--file", imported, "--date", today, "--note", "a benchmark"));

      List<String> users = Bench.users(entries);
      String first = heldList(bench, "collect", "--file", list(bench, "inv", users));
      print("  cancel (s)", bench.time("cancel", first));
      String again = heldList(bench, "recollect", "--date", today, "--outcome", "cancelled");
      print("  approve --without (s)", bench.time("approve", again, "--without", "inv-0"));
      print("  sending it (s)", Bench.seconds(() -> bench.workflows.result(again)));
      assertThat(bench.site.bank.charges).hasSize(entries - 1);

      String returns =
          IntStream.range(1, entries)
              .mapToObj(at -> "inv-" + at + ",returned,AM04\n")
              .collect(joining("", "reference,status,code\n", ""));
      print(
          "  reconcile, where all have come back (s)",
          bench.time("reconcile", bench.site.write("returns.csv", returns).toString()));
      print(
          "  movements (s)",
          bench.time("movements", "--from", today, "--to", today, "--format", "csv"));
      print("  status (s)", bench.time("status"));
      print("  retries --dry-run (s)", bench.time("retries", "--dry-run"));
      print("  retries --wait (s)", bench.time("retries", "--wait"));
      assertThat(Set.copyOf(bench.site.bank.charges.values())).containsOnly(2);

      throughUpdates(bench, today);
    }
  }

  private void throughUpdates(Bench bench, String today) {
    bench.time(
        "cancel", heldList(bench, "collect", "--file", list(bench, "fee", Bench.users(entries))));
    print(
        "  update recollect (s)",
        bench.timeUpdate("recollect", Map.of("date", today, "outcome", "cancelled")));
    String held =
        await()
            .atMost(Workflows.PATIENCE)
            .until(() -> bench.needingAttention(), found -> found.size() == 1)
            .get(0);
    print("  update approve (s)", bench.timeUpdate(held, "approve", Map.of()));
    assertThat(bench.workflows.result(held).collected()).isEqualTo(entries + 1);
  }

  /** A list file whose first entry is over the review's limit. */
  private static String list(Bench bench, String name, List<String> users) {
    String rows =
        IntStream.range(0, users.size())
            .mapToObj(at -> users.get(at) + "," + name + "-" + at + (at == 0 ? ",9000" : ",19.90"))
            .collect(joining(",EUR\n", "user_id,reference,amount,currency\n", ",EUR\n"));
    return bench.site.write(name + ".csv", rows).toString();
  }

  /** Runs a command that starts a list, and gives its workflow once that is held for review. */
  private static String heldList(Bench bench, String... command) {
    long began = System.nanoTime();
    String workflow = bench.run(command).lines().findFirst().orElseThrow();
    bench.workflows.awaitState(workflow, CollectionState.NEEDS_ATTENTION);
    print("  " + command[0] + ", until it is held (s)", (System.nanoTime() - began) / 1e9);
    return workflow;
  }

  @Test
  void anInboxOfOldFiles() throws IOException {
    try (Bench bench = new Bench(temporal, folder, Database.SQLITE)) {
      Path inbox = Files.createDirectory(folder.resolve("inbox"));
      FileTime old = FileTime.from(Instant.now().minus(Duration.ofDays(30)));
      for (int at = 0; at < sized(5000); at++) {
        Files.setLastModifiedTime(
            Files.writeString(inbox.resolve(at + ".csv"), "reference,status\nold,settled\n"), old);
      }
      bench.site.set("statements.inbox", inbox.toString());
      bench.start();
      print(
          sized(5000) + " old files in the inbox: reconcile --fetch --wait (s)",
          bench.time("reconcile", "--fetch", "--wait"));
    }
  }
}
