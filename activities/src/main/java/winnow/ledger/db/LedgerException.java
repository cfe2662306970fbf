package winnow.ledger.db;

import org.jspecify.annotations.Nullable;

/** The ledger cannot be used now. Only the cause may quote a statement or its data. */
public final class LedgerException extends RuntimeException {
  public LedgerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
