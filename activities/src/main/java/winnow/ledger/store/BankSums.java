package winnow.ledger.store;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.ledger.db.Tx;

/** Each batch's settled and returned entries, added up, so that no total has to read entries. */
public final class BankSums {
  /**
   * The entries of one currency and bank state.
   *
   * @param amount in major units. Null for the entries that have no amount.
   */
  public record Sum(
      @Nullable String currency, BankState bank, long entries, @Nullable BigDecimal amount) {}

  private record Group(BankState bank, String currency, boolean summed) {}

  private record Total(long entries, BigDecimal amount) {
    Total plus(Total other) {
      return new Total(entries + other.entries, amount.add(other.amount));
    }
  }

  private final Map<Group, Total> totals = new LinkedHashMap<>();

  /** The sums over the rows of {@code batch_now} that meet a condition. */
  public static List<Sum> where(Tx tx, String condition, Object... args) {
    BankSums sums = new BankSums();
    sums.addStored(
        tx,
        "(list_id, batch) IN (SELECT list_id, number FROM batch_now WHERE " + condition + ")",
        args);
    return sums.totals.entrySet().stream()
        .filter(sum -> sum.getValue().entries() > 0)
        .map(
            sum ->
                new Sum(
                    sum.getKey().currency().isEmpty() ? null : sum.getKey().currency(),
                    sum.getKey().bank(),
                    sum.getValue().entries(),
                    sum.getKey().summed() ? sum.getValue().amount() : null))
        .toList();
  }

  /** Notes that an entry's bank state has changed. Nothing is written until {@link #addTo}. */
  void move(EntryAmount amount, @Nullable BankState from, BankState to) {
    if (from != null) {
      add(amount, from, -1);
    }
    add(amount, to, 1);
  }

  private void add(EntryAmount amount, BankState bank, int sign) {
    BigDecimal value = amount instanceof Money money ? money.amount() : BigDecimal.ZERO;
    totals.merge(
        new Group(bank, Objects.toString(amount.currency(), ""), amount instanceof Money),
        new Total(sign, value.multiply(BigDecimal.valueOf(sign))),
        Total::plus);
  }

  /** Adds the changes that were noted to one batch's stored sums. */
  void addTo(Tx tx, long listId, int batch) {
    if (totals.isEmpty()) {
      return;
    }
    addStored(tx, "list_id = ? AND batch = ?", listId, batch);
    tx.each(
        """
        INSERT INTO bank_sum (list_id, batch, bank, currency, summed, entries, amount) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (list_id, batch, bank, currency, summed)
        DO UPDATE SET entries = excluded.entries, amount = excluded.amount
        """,
        totals.entrySet(),
        sum ->
            Tx.args(
                listId,
                batch,
                sum.getKey().bank(),
                sum.getKey().currency(),
                sum.getKey().summed(),
                sum.getValue().entries(),
                sum.getValue().amount().toPlainString()));
  }

  private void addStored(Tx tx, String condition, Object... args) {
    tx.forEach(
        "SELECT * FROM bank_sum WHERE " + condition + " ORDER BY currency, bank DESC",
        row ->
            Map.entry(
                new Group(
                    row.word("bank", BankState.class), row.text("currency"), row.flag("summed")),
                new Total(row.number("entries"), new BigDecimal(row.text("amount")))),
        sum -> totals.merge(sum.getKey(), sum.getValue(), Total::plus),
        args);
  }
}
