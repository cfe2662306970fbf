package winnow.ledger;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import okio.ByteString;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.workflows.Word;

/** One turn on the ledger, at one moment. Arguments take the ledger's forms for times and words. */
record Tx(Handle handle, Policy policy, Instant now) {
  @FunctionalInterface
  interface Mapper<T> {
    T map(Row row) throws SQLException;
  }

  BusinessCalendar calendar() {
    return policy.calendar();
  }

  int update(String sql, @Nullable Object... args) {
    return handle.execute(sql, stored(args));
  }

  /** Runs one statement for each item. */
  <T> void each(String sql, Collection<T> items, Function<T, @Nullable Object[]> args) {
    if (items.isEmpty()) {
      return;
    }
    // Plain JDBC: binding through Jdbi would take longer than the database does.
    try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
      for (T item : items) {
        @Nullable Object[] values = stored(args.apply(item));
        for (int at = 0; at < values.length; at++) {
          statement.setObject(at + 1, values[at]);
        }
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  static @Nullable Object[] args(@Nullable Object... args) {
    return args;
  }

  /** Streams the rows, however many there are. */
  <T> void forEach(String sql, Mapper<T> mapper, Consumer<T> action, @Nullable Object... args) {
    handle
        .select(sql, stored(args))
        .setFetchSize(2000)
        .map((rows, context) -> mapper.map(new Row(rows)))
        .forEach(action);
  }

  <T> List<T> list(String sql, Mapper<T> mapper, @Nullable Object... args) {
    List<T> found = new ArrayList<>();
    forEach(sql, mapper, found::add, args);
    return found;
  }

  <T> Optional<T> find(String sql, Mapper<T> mapper, @Nullable Object... args) {
    return list(sql, mapper, args).stream().findFirst();
  }

  long count(String sql, @Nullable Object... args) {
    return find(sql, row -> row.columns().getLong(1), args).orElseThrow();
  }

  /** A number that no other writing transaction gets. */
  long serial() {
    return count("SELECT writes FROM control");
  }

  private static @Nullable Object[] stored(@Nullable Object[] args) {
    for (int at = 0; at < args.length; at++) {
      if (args[at] instanceof Instant instant) {
        args[at] = instant.toEpochMilli();
      } else if (args[at] instanceof LocalDate date) {
        args[at] = date.toString();
      } else if (args[at] instanceof Word word) {
        args[at] = word.word();
      } else if (args[at] instanceof ByteString bytes) {
        args[at] = bytes.toByteArray();
      }
    }
    return args;
  }
}
