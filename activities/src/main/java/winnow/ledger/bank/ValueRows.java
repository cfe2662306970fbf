package winnow.ledger.bank;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import winnow.ledger.db.Tx;

/** Looks many keys up in a few statements. A statement for each would take most of the time. */
final class ValueRows {
  private static final int AT_ONCE = 100;

  /**
   * @param sql has {@code %s} where a table of the keys goes, with {@code column1} and so on
   * @param more the arguments that follow it
   */
  static <T> List<T> select(
      Tx tx, String sql, List<List<Object>> keys, Tx.Mapper<T> mapper, Object... more) {
    List<T> found = new ArrayList<>();
    for (List<List<Object>> some : Lists.partition(keys, AT_ONCE)) {
      String row = "(" + String.join(", ", Collections.nCopies(some.get(0).size(), "?")) + ")";
      List<Object> args = new ArrayList<>();
      some.forEach(args::addAll);
      Collections.addAll(args, more);
      String table = "(VALUES " + String.join(", ", Collections.nCopies(some.size(), row)) + ")";
      tx.forEach(sql.replace("%s", table), mapper, found::add, args.toArray());
    }
    return found;
  }

  private ValueRows() {}
}
