package winnow.ledger.again;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;

/** Runs one statement for many rows, some hundreds at a time. */
final class Inserts {
  private final Tx tx;
  private final String sql;
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  Inserts(Tx tx, String sql) {
    this.tx = tx;
    this.sql = sql;
  }

  void add(@Nullable Object... row) {
    rows.add(row);
    if (rows.size() == Debts.AT_ONCE) {
      flush();
    }
  }

  void flush() {
    tx.each(sql, rows, row -> row);
    rows.clear();
  }
}
