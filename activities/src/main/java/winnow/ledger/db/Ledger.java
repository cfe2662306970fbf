package winnow.ledger.db;

import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Policy;
import winnow.workflows.format.Text;

/**
 * The ledger's database, in SQLite or PostgreSQL. All access goes through the transactions that it
 * runs.
 */
public final class Ledger implements AutoCloseable {
  private static final String DISK_FULL = "53100";

  private final String name;
  private final boolean sqlite;
  private final HikariDataSource reading;
  private final HikariDataSource writing;
  private final Map<Connection, PreparedStatements> prepared = new ConcurrentHashMap<>();
  private final Policy policy;
  private final Clock clock;

  /** Null for PostgreSQL, and until the ledger is made. */
  private @Nullable SqliteFile file;

  /** SQLite makes a waiting writer sleep and poll. This process's writers queue here instead. */
  private final Lock writer = new ReentrantLock(true);

  private volatile Consumer<Tx> beforeEachWrite = tx -> {};
  private volatile Instant diskFullAt = Instant.MIN;

  private Ledger(String url, Policy policy, Clock clock) {
    this.name = nameOf(url);
    this.sqlite = url.startsWith("jdbc:sqlite:");
    this.reading = ConnectionPools.forReaders(url, sqlite);
    this.writing = ConnectionPools.forTheWriter(url, sqlite);
    this.policy = policy;
    this.clock = clock;
  }

  /** The ledger was written by an earlier release, and nothing was changed. */
  public static final class NotMigratedException extends RuntimeException {
    NotMigratedException(String name) {
      super(
          "Nothing was done: the ledger "
              + name
              + " has the format of an earlier release. Stop that release's workers, and then run `winnow migrate` or start a worker of this release.");
    }
  }

  /**
   * Opens the ledger at this JDBC URL, and makes it if there is none. It refuses one of an earlier
   * release, since a migration would stop that release's workers.
   */
  public static Ledger open(String url, Policy policy, Clock clock) {
    return open(url, policy, clock, null);
  }

  /**
   * As {@link #open(String, Policy, Clock)}, but with {@code lastStep} it migrates the ledger of an
   * earlier release. That step fills in what takes the rules of other packages.
   */
  public static Ledger open(
      String url, Policy policy, Clock clock, @Nullable Consumer<Tx> lastStep) {
    Ledger ledger = new Ledger(url, policy, clock);
    try (HikariDataSource migrating = ConnectionPools.forMigrations(url, ledger.sqlite)) {
      Schema.bringUpToDate(ledger, migrating, lastStep);
      ledger.file = ledger.sqlite ? new SqliteFile(Path.of(ledger.name)) : null;
      return ledger;
    } catch (RuntimeException e) {
      ledger.close();
      throw e instanceof LedgerException || e instanceof NotMigratedException
          ? e
          : ledger.failure(e);
    }
  }

  /** Whether there is a ledger at this JDBC URL. It makes none. */
  public static boolean exists(String url, Policy policy, Clock clock) {
    try (Ledger ledger = new Ledger(url, policy, clock)) {
      return (!ledger.sqlite || new File(ledger.name).length() > 0)
          && ledger.read(Schema::version) > 0;
    }
  }

  /** A file's path, or a server's address without any password. */
  public static String nameOf(String url) {
    return url.replaceFirst("^jdbc:(sqlite:(file:)?)?", "")
        .replaceFirst("\\?.*", "")
        .replaceFirst("//[^/]*@", "//");
  }

  public String name() {
    return name;
  }

  public Policy policy() {
    return policy;
  }

  public Clock clock() {
    return clock;
  }

  public boolean isSqlite() {
    return sqlite;
  }

  /** When PostgreSQL last told this process that its disk is full. */
  Instant diskFullAt() {
    return diskFullAt;
  }

  /** Each statement sees what is committed when it starts. */
  public <T> T read(Function<Tx, T> work) {
    if (!sqlite) { // Only a transaction keeps its settings behind a pooler.
      return inTransaction(reading, List.of(ConnectionPools.BEGIN_READ), work, false);
    }
    try (Connection connection = reading.getConnection()) {
      return work.apply(begin(connection));
    } catch (SQLException | PreparedStatements.FailedException e) {
      throw failure(e);
    }
  }

  /** All statements see the same moment, and results stream. It holds up no writer. */
  public <T> T snapshot(Function<Tx, T> work) {
    return inTransaction(
        reading, sqlite ? List.of() : List.of(ConnectionPools.BEGIN_SNAPSHOT), work, false);
  }

  /** One durable transaction. Writers run one at a time, whichever worker they are on. */
  public <T> T write(Function<Tx, T> work) {
    return locked(work, true);
  }

  /** As {@link #write}, but rolled back. */
  public <T> T writeAndRollBack(Function<Tx, T> work) {
    return locked(work, false);
  }

  private <T> T locked(Function<Tx, T> work, boolean commit) {
    if (file != null) {
      file.requireUnchanged();
    }
    try {
      if (!writer.tryLock(ConnectionPools.WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
        throw new LedgerException("The ledger " + name + " cannot be used: it is locked.", null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LedgerException("The worker was stopped while it waited for the ledger.", e);
    }
    try {
      String lock = "UPDATE control SET write_count = write_count + 1";
      return inTransaction(
          writing,
          List.of(sqlite ? lock : ConnectionPools.BEGIN_WRITE + "; " + lock),
          tx -> {
            if (file != null) {
              file.requireSameLog(tx.statements());
            }
            beforeEachWrite.accept(tx);
            return work.apply(tx);
          },
          commit);
    } finally {
      writer.unlock();
    }
  }

  /** Has {@code check} run first in each of this process's writes, once the lock is held. */
  public void beforeEachWrite(Consumer<Tx> check) {
    beforeEachWrite = check;
  }

  /** Whether an older copy was written over the SQLite file since this was last asked. */
  public boolean mainFileWentBack() {
    return file != null && file.wentBack();
  }

  public void change(Consumer<Tx> work) {
    var unused =
        write(
            tx -> {
              work.accept(tx);
              return true;
            });
  }

  /**
   * Runs one transaction of a long job, then sleeps, so that others can take the write lock. While
   * a batch is open it sleeps as long as the transaction took, and otherwise a quarter of that.
   */
  public void changeThenSleep(Consumer<Tx> work) {
    long began = System.nanoTime();
    boolean batchIsOpen =
        write(
            tx -> {
              work.accept(tx);
              return tx.exists(
                  "SELECT 1 FROM batch WHERE finished_at IS NULL OR contradicted IS NOT NULL");
            });
    LockSupport.parkNanos((System.nanoTime() - began) / (batchIsOpen ? 1 : 4));
  }

  private <T> T inTransaction(
      HikariDataSource pool, List<String> opening, Function<Tx, T> work, boolean commit) {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      try {
        for (String sql : opening) {
          var unused = begin(connection).statements().use(sql, PreparedStatement::execute);
        }
        Tx tx = begin(connection); // Its time is read once the lock is held.
        T result = work.apply(tx);
        if (commit) {
          tx.commit(connection);
        }
        return result;
      } finally {
        endOrDiscard(pool, connection);
      }
    } catch (SQLException | PreparedStatements.FailedException e) {
      throw failure(e);
    }
  }

  /** Whatever was not committed must not be, not even when the pool turns auto-commit back on. */
  private static void endOrDiscard(HikariDataSource pool, Connection connection)
      throws SQLException {
    try {
      connection.rollback();
    } catch (SQLException broken) {
      connection.unwrap(Connection.class).close();
      pool.evictConnection(connection);
    }
  }

  private Tx begin(Connection pooled) throws SQLException {
    Connection own = pooled.unwrap(Connection.class);
    if (!prepared.containsKey(own)) {
      prepared.values().removeIf(PreparedStatements::isClosed);
    }
    return new Tx(prepared.computeIfAbsent(own, PreparedStatements::new), policy, clock.instant());
  }

  /** The driver's first line names the cause. Its details hold the statement's data. */
  private LedgerException failure(Exception e) {
    Throwable driver = e;
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql) {
        if (DISK_FULL.equals(sql.getSQLState())) {
          diskFullAt = clock.instant();
        }
        driver =
            cause instanceof BatchUpdateException batch && batch.getNextException() != null
                ? batch.getNextException()
                : cause;
      }
    }
    String why =
        String.valueOf(driver.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceAll("jdbc:\\S+", name);
    return new LedgerException("The ledger " + name + " cannot be used: " + Text.line(why, 300), e);
  }

  @Override
  public void close() {
    writing.close();
    reading.close();
  }
}
