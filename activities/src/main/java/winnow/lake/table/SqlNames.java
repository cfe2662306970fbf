package winnow.lake.table;

import java.util.Locale;
import java.util.Set;

/** The rule that turns a topic's or a field's name into a name that Hive and Athena accept. */
public final class SqlNames {
  /** Hive allows 128, and a number may have to follow. */
  private static final int LONGEST = 120;

  /**
   * Lower case, with {@code _} for all but letters and digits. A name that is taken gets {@code
   * _2}, {@code _3} and so on.
   */
  public static String free(String wanted, Set<String> taken) {
    String plain = wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
    String base = plain.substring(0, Math.min(plain.length(), LONGEST));
    String name = base;
    for (int number = 2; taken.contains(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private SqlNames() {}
}
