package winnow.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** One run of a source's query. Its rows are streamed, and its transaction is never committed. */
final class SqlFetch implements Fetch {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

  private final SqlSource source;
  private final LocalDate date;
  private final Duration longestSilence;
  private volatile boolean stopped;
  private volatile boolean timedOut;
  private volatile long lastRowAt;

  SqlFetch(SqlSource source, LocalDate date, Duration longestSilence) {
    this.source = source;
    this.date = date;
    this.longestSilence = longestSilence;
  }

  @Override
  public void stop() {
    stopped = true;
  }

  @Override
  public void forEach(Consumer<JsonNode> element) {
    CountDownLatch ended = new CountDownLatch(1);
    try (Connection connection = connect()) {
      lastRowAt = System.nanoTime();
      // A query is cancelled so that the server stops it, and the connection is dropped in case
      // the server is not listening.
      watch(ended, Duration.ofSeconds(1), () -> connection.abort(Runnable::run));
      try (PreparedStatement statement = source.prepare(connection, date)) {
        watch(ended, Duration.ZERO, statement::cancel);
        read(statement, element);
      }
      connection.rollback();
    } catch (SQLException e) {
      requireRunning();
      throw source.failure("failed on source.query", e);
    } finally {
      ended.countDown();
    }
  }

  private Connection connect() {
    try {
      return source.connect();
    } catch (SQLException | RuntimeException e) {
      throw source.failure("cannot be opened", e);
    }
  }

  private void read(PreparedStatement statement, Consumer<JsonNode> element) throws SQLException {
    try (ResultSet rows = statement.executeQuery()) {
      SqlRows reader = new SqlRows(source, rows);
      while (rows.next()) {
        requireRunning();
        element.accept(reader.entry());
        lastRowAt = System.nanoTime();
      }
    }
  }

  @FunctionalInterface
  private interface Interruption {
    void run() throws SQLException;
  }

  /**
   * JDBC's own timeouts do not cover the wait for a later row, so a thread interrupts the driver,
   * this long after the fetch was stopped or fell silent. It tries again until the fetch has ended.
   */
  private void watch(CountDownLatch ended, Duration delay, Interruption interruption) {
    Thread watcher =
        new Thread(
            () -> {
              while (!Uninterruptibles.awaitUninterruptibly(ended, BETWEEN_LOOKS)) {
                if (System.nanoTime() - lastRowAt > longestSilence.toNanos()) {
                  timedOut = true;
                }
                if ((stopped || timedOut) && !Uninterruptibles.awaitUninterruptibly(ended, delay)) {
                  try {
                    interruption.run();
                  } catch (SQLException expected) {
                    // It is closed already, and the reading thread reports why.
                  }
                }
              }
            },
            "source-query-watch");
    watcher.setDaemon(true);
    watcher.start();
  }

  private void requireRunning() {
    if (timedOut) {
      throw source.failure(
          "gave no row for "
              + longestSilence.toSeconds()
              + " seconds, so source.query was cancelled");
    }
    if (stopped || Thread.currentThread().isInterrupted()) {
      throw source.failure("was not read to the end, because the fetch was stopped");
    }
  }
}
