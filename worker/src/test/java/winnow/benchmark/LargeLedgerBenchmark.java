package winnow.benchmark;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.config.Config;
import winnow.testing.Database;

/** The migration of a ledger of a million entries, and then daily work on it. */
class LargeLedgerBenchmark extends BenchmarkCase {
  @Test
  void sqlite() throws IOException {
    run(Database.SQLITE);
  }

  @Test
  void postgresql() throws IOException {
    run(Database.POSTGRESQL);
  }

  private void run(Database database) throws IOException {
    try (Bench empty = new Bench(temporal, folder, database);
        Bench large = new Bench(temporal, folder, database)) {
      Config config = large.site.config();
      OldLedger old = new OldLedger(config.ledgerUrl(), config.today(), sized(100_000));
      old.write();
      print(
          database + ", " + OldLedger.DAYS * old.entriesADay() + " entries: the migration (s)",
          large.time("migrate"));
      old.addBankFacts();
      empty.start();
      large.start();
      print(
          "  a day of 100,000 users, against an empty ledger",
          large.day(100_000) / empty.day(100_000));
      print("  /metrics (s)", median(large::scrape));
      print("  status (s)", median(() -> large.time("status")));
      print("  user (s)", median(() -> large.time("user", "1000007")));
      LocalDate oldest = config.today().minusDays(OldLedger.DAYS);
      updates(large, oldest.toString());
      oneDay(large, oldest);
    }
  }

  private static void updates(Bench bench, String date) {
    for (String update : List.of("user", "hold", "release")) {
      print("  update " + update + " (s)", bench.timeUpdate(update, Map.of("id", 1000007)));
    }
    print("  update attempt (s)", bench.timeUpdate("attempt", Map.of("id", "attempt-1-1")));
    for (String update : List.of("left_out", "recollect")) {
      print("  update " + update + " (s)", bench.timeUpdate(update, Map.of("date", date)));
    }
    for (String update : List.of("pause", "resume")) {
      print("  update " + update + " (s)", bench.timeUpdate(update, Map.of()));
    }
  }

  private static void oneDay(Bench bench, LocalDate date) {
    for (String format : List.of("text", "html", "csv", "json")) {
      print(
          "  report of one day, " + format + " (s)",
          bench.time("report", "--date", date.toString(), "--format", format));
    }
    print(
        "  export of one day (s)",
        bench.time("export", "--date", date.toString(), "--out", "lake"));
    print("  purge of one day (s)", bench.time("purge", "--before", date.plusDays(1).toString()));
  }
}
