package winnow.ledger.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.Policy;
import winnow.workflows.format.LowercaseEnum;

/**
 * SQL access with a fixed {@code now}. It binds instants as epoch milliseconds, dates as ISO text
 * and enums in lower case. Arguments go by position, or by name if the only one is a map: see
 * {@link NamedArguments}.
 */
public final class Tx {
  private final PreparedStatements statements;
  private final Policy policy;
  private final Instant now;
  private final Map<Class<?>, Runnable> lastSteps = new LinkedHashMap<>();
  private final List<Runnable> onceCommitted = new ArrayList<>();
  private long version;

  Tx(PreparedStatements statements, Policy policy, Instant now) {
    this.statements = statements;
    this.policy = policy;
    this.now = now;
  }

  PreparedStatements statements() {
    return statements;
  }

  public Policy policy() {
    return policy;
  }

  public Instant now() {
    return now;
  }

  /** The date of {@link #now} in the calendar's zone. */
  public LocalDate today() {
    return calendar().dateOf(now);
  }

  /**
   * This transaction's one step of that type, which is made when it is first asked for. It runs
   * once, after all the other work and before the commit.
   */
  public <T extends Runnable> T lastStep(Class<T> type, Function<Tx, T> make) {
    return type.cast(lastSteps.computeIfAbsent(type, unused -> make.apply(this)));
  }

  /** For a log line that would be false if the transaction failed or were rolled back. */
  public void afterCommit(Runnable action) {
    onceCommitted.add(action);
  }

  void commit(Connection connection) throws SQLException {
    lastSteps.values().forEach(Runnable::run);
    connection.commit();
    onceCommitted.forEach(Runnable::run);
  }

  @FunctionalInterface
  public interface Mapper<T> {
    T map(Row row) throws SQLException;
  }

  public BusinessCalendar calendar() {
    return policy.calendar();
  }

  public int update(String sql, @Nullable Object... args) {
    NamedArguments.Query query = NamedArguments.resolve(sql, args);
    return statements.use(
        query.sql(),
        statement -> {
          int changed = bind(statement, query.args()).executeUpdate();
          // A kept statement must not keep a body of megabytes. Queries hold on to their small
          // arguments: once those are cleared, SQLite plans a join anew.
          statement.clearParameters();
          return changed;
        });
  }

  /** Runs one statement for each item. */
  public <T> void each(String sql, Collection<T> items, Function<T, @Nullable Object[]> args) {
    if (items.isEmpty()) {
      return;
    }
    var unused =
        statements.use(
            sql,
            statement -> {
              for (T item : items) {
                bind(statement, args.apply(item)).addBatch();
              }
              int[] changed = statement.executeBatch();
              statement.clearParameters();
              return changed;
            });
  }

  public static @Nullable Object[] args(@Nullable Object... args) {
    return args;
  }

  /** Streams the rows, however many there are. */
  public <T> void forEach(
      String sql, Mapper<T> mapper, Consumer<T> action, @Nullable Object... args) {
    NamedArguments.Query query = NamedArguments.resolve(sql, args);
    var unused =
        statements.use(
            query.sql(),
            statement -> {
              statement.setFetchSize(2000);
              try (ResultSet rows = bind(statement, query.args()).executeQuery()) {
                Row row = new Row(rows);
                while (rows.next()) {
                  action.accept(mapper.map(row));
                }
                return row;
              }
            });
  }

  public <T> List<T> list(String sql, Mapper<T> mapper, @Nullable Object... args) {
    List<T> found = new ArrayList<>();
    forEach(sql, mapper, found::add, args);
    return found;
  }

  public <T> Optional<T> find(String sql, Mapper<T> mapper, @Nullable Object... args) {
    return list(sql, mapper, args).stream().findFirst();
  }

  public long count(String sql, @Nullable Object... args) {
    return find(sql, row -> row.columns().getLong(1), args).orElseThrow();
  }

  public boolean exists(String query, @Nullable Object... args) {
    return !list(query + " LIMIT 1", row -> true, args).isEmpty();
  }

  /** A number that no other writing transaction gets. */
  public long serial() {
    return count("SELECT write_count FROM control");
  }

  /**
   * What this transaction marks its changes with. It is higher than that of every earlier one. It
   * follows the clock, in microseconds, so that it goes on rising after a backup is restored.
   */
  public long version() {
    if (version == 0) {
      version = Math.max(count("SELECT version FROM control") + 1, now.toEpochMilli() * 1000);
      update("UPDATE control SET version = ?", version);
    }
    return version;
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] args)
      throws SQLException {
    for (int at = 0; at < args.length; at++) {
      statement.setObject(at + 1, stored(args[at]));
    }
    return statement;
  }

  private static @Nullable Object stored(@Nullable Object value) {
    if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    } else if (value instanceof LocalDate date) {
      return date.toString();
    } else if (value instanceof LowercaseEnum word) {
      return word.word();
    }
    return value instanceof ByteString bytes ? bytes.toByteArray() : value;
  }
}
