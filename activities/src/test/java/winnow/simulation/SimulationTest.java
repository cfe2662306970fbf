package winnow.simulation;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Postgres;

/** {@code -Dseed=N} runs one seed, and {@code -Dseeds=N} that many. */
class SimulationTest {
  private static final Long SEED = Long.getLong("seed");

  @Test
  void nobodyIsChargedTwiceOrLostOnSqlite(@TempDir Path folder) {
    // Flyway and the disk would take most of the time, so each seed gets a copy in memory.
    Path template = folder.resolve("template.db");
    try (Handle tables = Jdbi.open("jdbc:sqlite:" + template)) {
      new Simulation(0, "jdbc:sqlite:" + template, tables).close();
    }
    for (long seed : seeds(Long.getLong("seeds", 200))) {
      String url =
          "jdbc:sqlite:file:" + folder.resolve("seed" + seed) + "?mode=memory&cache=shared";
      try (Handle tables = Jdbi.open(url);
          Statement copy = tables.getConnection().createStatement()) {
        copy.executeUpdate("restore from \"" + template + "\"");
        run(seed, url, tables);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Test
  void nobodyIsChargedTwiceOrLostOnPostgresql() {
    assumeFalse(Boolean.getBoolean("sqliteOnly"));
    for (long seed : seeds(5)) {
      String url = Postgres.shared().newDatabase();
      try (Handle tables = Jdbi.open(url)) {
        run(seed, url, tables);
      }
    }
  }

  private static long[] seeds(long count) {
    return SEED != null ? new long[] {SEED} : LongStream.rangeClosed(1, count).toArray();
  }

  private static void run(long seed, String url, Handle tables) {
    try (Simulation simulation = new Simulation(seed, url, tables)) {
      try {
        simulation.run();
      } catch (AssertionError | RuntimeException e) {
        System.err.println(String.join("\n", simulation.story));
        throw new AssertionError("-Dseed=" + seed + " fails: " + e.getMessage(), e);
      }
    }
  }
}
