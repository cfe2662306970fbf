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
    // To stop a query, it is cancelled so that the server ends it too. A second later the
    // connection is dropped, in case the server is not listening.
    try (Connection connection = connect();
        Watch dropping = new Watch(Duration.ofSeconds(1), () -> connection.abort(Runnable::run));
        PreparedStatement statement = source.prepare(connection, date);
        Watch cancelling = new Watch(Duration.ZERO, statement::cancel)) {
      read(statement, element);
      connection.rollback();
    } catch (SQLException e) {
      requireRunning();
      throw source.failure("failed on source.query", e);
    }
  }

  private Connection connect() {
    try {
      Connection connection = source.connect();
      lastRowAt = System.nanoTime();
      return connection;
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
   * JDBC's own timeouts do not cover the wait for a later row, so a thread interrupts the driver
   * once the fetch is stopped or falls silent. It tries again until it is closed.
   */
  private final class Watch implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    Watch(Duration delay, Interruption interruption) {
      thread = new Thread(() -> watch(delay, interruption), "source-query-watch");
      thread.setDaemon(true);
      thread.start();
    }

    private void watch(Duration delay, Interruption interruption) {
      while (!Uninterruptibles.awaitUninterruptibly(closed, BETWEEN_LOOKS)) {
        if (System.nanoTime() - lastRowAt > longestSilence.toNanos()) {
          timedOut = true;
        }
        if ((stopped || timedOut) && !Uninterruptibles.awaitUninterruptibly(closed, delay)) {
          try {
            interruption.run();
          } catch (SQLException expected) {
            // The connection is gone already, and the reading thread reports why.
          }
        }
      }
    }

    /** Waits for the thread, since SQLite must not be interrupted while it is being closed. */
    @Override
    public void close() {
      closed.countDown();
      Uninterruptibles.joinUninterruptibly(thread);
    }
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
