package winnow.ledger.store;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Row;
import winnow.workflows.format.LowercaseEnum;

/**
 * What the bank has said of a collected entry. A return outranks a settlement, until a person
 * undoes it.
 */
public enum BankState implements LowercaseEnum {
  SETTLED,
  RETURNED;

  /** From a column that is null while the bank has said nothing. */
  public static @Nullable BankState of(Row row, String column) throws SQLException {
    return row.textOrNull(column) == null ? null : row.word(column, BankState.class);
  }
}
