package winnow.ledger.db;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code :name} in a query to the value of that name in a map. A collection stands for its
 * items, as in {@code IN (:references)}, and must not be empty.
 */
final class NamedArguments {
  private static final Pattern NAME = Pattern.compile("(?<=[ (]):([a-z_]+)");

  /** Some of a query's text, and the argument that follows it. */
  private record Part(String text, @Nullable String name) {}

  /** No query has data in its text, so there are only as many as the code has. */
  private static final Map<String, List<Part>> PARTS = new ConcurrentHashMap<>();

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
    StringBuilder marked = new StringBuilder(sql.length());
    for (Part part : PARTS.computeIfAbsent(sql, NamedArguments::split)) {
      marked.append(part.text());
      if (part.name() != null) {
        marked.append(mark(requireNonNull(named.get(part.name()), part.name()), values));
      }
    }
    return new Query(marked.toString(), values.toArray());
  }

  private static List<Part> split(String sql) {
    List<Part> parts = new ArrayList<>();
    int from = 0;
    for (Matcher name = NAME.matcher(sql); name.find(); from = name.end()) {
      parts.add(new Part(sql.substring(from, name.start()), name.group(1)));
    }
    parts.add(new Part(sql.substring(from), null));
    return parts;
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
