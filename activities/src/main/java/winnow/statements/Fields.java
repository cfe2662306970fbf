package winnow.statements;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.entry.Money;

/**
 * The text of the elements inside one XML element, by their paths from it, as in {@code Rsn/Cd}.
 */
final class Fields {
  final long line;

  /** The debit IDs anywhere in its text, even in a field that repeats or is cut short. */
  final Set<String> debitIds = new LinkedHashSet<>();

  /** A currency is at a path such as {@code Amt@Ccy}. */
  final Map<String, String> values = new HashMap<>(32);

  Fields(long line) {
    this.line = line;
  }

  /** The value at the first of these paths that has one. */
  @Nullable String get(String... paths) {
    for (String path : paths) {
      String value = values.get(path);
      if (value != null && !value.isEmpty()) {
        return value;
      }
    }
    return null;
  }

  /** The values at those of these paths that have one. */
  List<String> all(String... paths) {
    List<String> found = new ArrayList<>(paths.length);
    for (String path : paths) {
      String value = get(path);
      if (value != null) {
        found.add(value);
      }
    }
    return found;
  }

  boolean has(String path) {
    return values.containsKey(path);
  }

  boolean isTrue(String path) {
    return "true".equals(get(path)) || "1".equals(get(path));
  }

  @Nullable String upperCase(String path) {
    return LineValues.upperCase(get(path));
  }

  @Nullable Integer count(String path) {
    String text = get(path);
    if (text != null && !text.matches("0*\\d{1,9}")) {
      throw BadFileException.at(line, text, path + " must be a whole number");
    }
    return text == null ? null : Integer.valueOf(text);
  }

  @Nullable Money money(String path) {
    BigDecimal amount = LineValues.amount(line, get(path));
    return amount == null ? null : new Money(amount, upperCase(path + "@Ccy"));
  }
}
