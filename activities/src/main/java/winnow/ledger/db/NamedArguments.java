package winnow.ledger.db;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code :name} in a query to the value of that name in a map. A collection stands for its
 * items, as in {@code IN (:references)}, and must not be empty.
 */
final class NamedArguments {
  private static final Pattern NAME = Pattern.compile("(?<=[ (]):([a-z_]+)");

  /** A query with a question mark for each argument. */
  static final class Query {
    private final String sql;
    private final @Nullable Object[] args;

    private Query(String sql, @Nullable Object[] args) {
      this.sql = sql;
      this.args = args;
    }

    String sql() {
      return sql;
    }

    @Nullable Object[] args() {
      return args;
    }
  }

  static Query resolve(String sql, @Nullable Object[] args) {
    if (args.length != 1 || !(args[0] instanceof Map<?, ?> named)) {
      return new Query(sql, args);
    }
    List<Object> values = new ArrayList<>();
    String marked =
        NAME.matcher(sql)
            .replaceAll(
                name -> mark(requireNonNull(named.get(name.group(1)), name.group()), values));
    return new Query(marked, values.toArray());
  }

  private static String mark(Object value, List<Object> values) {
    if (!(value instanceof Collection<?> items)) {
      values.add(value);
      return "?";
    }
    // Each length is another prepared statement, so the last item fills it up to a power of two.
    int length = IntMath.ceilingPowerOfTwo(items.size());
    values.addAll(items);
    values.addAll(Collections.nCopies(length - items.size(), values.get(values.size() - 1)));
    return "?" + ", ?".repeat(length - 1);
  }

  private NamedArguments() {}
}
