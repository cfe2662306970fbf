package winnow.ledger.query;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BankSums;
import winnow.workflows.activity.BatchRef;

/**
 * How much of some collected entries the bank has returned. It is shown beside every collected
 * count and sum.
 *
 * @param sums by currency, with "" for amounts that have none
 */
public record Returns(long entries, Map<String, BigDecimal> sums) {
  public static final Returns NONE = new Returns(0, Map.of());

  /** Of one workflow's batches. */
  public static Returns of(Ledger ledger, BatchRef ref) {
    String batches = "run_id = ? AND number BETWEEN ? AND ?";
    return ledger.read(tx -> where(tx, batches, ref.list(), ref.first(), ref.last()));
  }

  /** Of the rows of {@code batch_now} that meet a condition. */
  public static Returns where(Tx tx, String condition, Object... args) {
    long entries = 0;
    Map<String, BigDecimal> sums = new TreeMap<>();
    for (BankSums.Sum sum : BankSums.where(tx, condition, args)) {
      if (sum.bank() == BankState.RETURNED) {
        entries += sum.entries();
        if (sum.amount() != null) {
          sums.merge(Objects.toString(sum.currency(), ""), sum.amount(), BigDecimal::add);
        }
      }
    }
    return new Returns(entries, sums);
  }
}
