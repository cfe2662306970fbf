package winnow.ledger.intake;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchAmounts;
import winnow.ledger.store.Entries;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * What review needs to know of a list.
 *
 * @param largest the largest valid amount in each currency
 * @param overLimit a sentence that names a stored list's {@link LargeEntries}, if it has any
 */
public record ListFigures(
    long entries, Amounts amounts, Map<String, BigDecimal> largest, @Nullable String overLimit) {
  public static final ListFigures EMPTY = new ListFigures(0, Amounts.NONE, Map.of(), null);

  static ListFigures ofStored(Tx tx, long listId) {
    Map<String, BigDecimal> largest = new TreeMap<>();
    LargeEntries large = new LargeEntries(tx.policy().review());
    if (!tx.policy().review().entryOver().isEmpty()) {
      tx.forEach(
          "SELECT " + Entries.COLUMNS + " FROM entry WHERE list_id = ? AND outcome = 'pending'",
          Row::entry,
          entry -> {
            note(largest, entry.amount());
            large.add(entry);
          },
          listId);
    }
    ListFigures figures = withoutLargest(tx, listId);
    return new ListFigures(
        figures.entries, figures.amounts, largest, large.sentence().orElse(null));
  }

  /** Reads no entry. */
  static ListFigures withoutLargest(Tx tx, long listId) {
    return new ListFigures(
        tx.count("SELECT SUM(total) FROM batch WHERE list_id = ?", listId),
        BatchAmounts.ofList(tx, listId),
        Map.of(),
        null);
  }

  /** Without its invalid entries and those that a person left out. It reads no entry. */
  static ListFigures letThrough(Tx tx, long listId) {
    List<Amounts.Sum> sums =
        BatchAmounts.ofList(tx, listId).sums().stream()
            .filter(sum -> sum.outcome() != Outcome.CANCELLED)
            .toList();
    return new ListFigures(
        tx.count("SELECT SUM(total - invalid - cancelled) FROM batch WHERE list_id = ?", listId),
        new Amounts(sums, 0, 0),
        Map.of(),
        null);
  }

  /** With one more batch. */
  public ListFigures plus(List<NewEntry> batch) {
    Map<String, BigDecimal> more = new TreeMap<>(largest);
    batch.stream()
        .filter(added -> added.outcome() == Outcome.PENDING)
        .forEach(added -> note(more, added.entry().amount()));
    return new ListFigures(
        entries + batch.size(), amounts.plus(ListDraft.amountsOf(batch)), more, overLimit);
  }

  /** An entry with no amount, or with no ISO currency, is under "", which no limit names. */
  private static void note(Map<String, BigDecimal> largest, EntryAmount amount) {
    if (amount instanceof Money money && Money.fractionDigits(money.currency()) != null) {
      largest.merge(requireNonNull(money.currency()), money.amount(), BigDecimal::max);
    } else {
      largest.putIfAbsent("", BigDecimal.ZERO);
    }
  }

  /** The sum of its valid entries in each currency. */
  Map<String, BigDecimal> sums() {
    return amounts.byCurrency(outcome -> outcome != Outcome.INVALID);
  }

  /** As in "1,200 entries, for EUR 5,310.00". */
  static String describe(long entries, Map<String, BigDecimal> sums) {
    return Text.entries(entries) + (sums.isEmpty() ? "" : ", for " + Text.money(sums));
  }
}
