package winnow.ledger.intake;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchAmounts;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * The limits on what one collection date's lists send together. Lists that are held do not count.
 */
public record DayLimits(Tx tx, LocalDate date) {
  private static final String LISTS =
      "SELECT id FROM stored_list WHERE collection_date = ? AND kind <> 'import'"
          + " AND (id = ? OR review IS NULL OR approved_by IS NOT NULL)";

  private static final Set<Outcome> SENT =
      EnumSet.of(Outcome.COLLECTED, Outcome.PENDING, Outcome.IN_DOUBT);

  /** Why the date's lists would be past a limit if this stored one went too. */
  public List<String> trippedWith(long listId) {
    if (isOff()) {
      return List.of();
    }
    // The batches' sums are quick, but count a debt that is on two lists twice.
    String batches = "list_id IN (" + LISTS + ")";
    boolean mayTrip =
        !tripped(
                tx.count("SELECT SUM(collected + open) FROM batch WHERE " + batches, date, listId),
                BatchAmounts.where(tx, batches, date, listId).byCurrency(SENT::contains),
                listId)
            .isEmpty();
    if (!mayTrip) {
      return List.of();
    }
    Amounts debts = distinctDebts(listId);
    return tripped(count(debts), debts.byCurrency(SENT::contains), listId);
  }

  /** For a dry run, whose list is not stored. */
  public List<String> trippedWith(Amounts toSend) {
    if (isOff()) {
      return List.of();
    }
    Amounts debts = distinctDebts(0).plus(toSend);
    List<String> reasons =
        new ArrayList<>(overSums(debts.byCurrency(SENT::contains), currenciesOf(toSend)));
    overCount(count(debts)).ifPresent(reasons::add);
    return reasons;
  }

  private boolean isOff() {
    return tx.policy().review().dayOver().isEmpty() && tx.policy().review().dayEntriesOver() == 0;
  }

  private List<String> tripped(long entries, Map<String, BigDecimal> sums, long listId) {
    Set<String> own = new HashSet<>();
    if (!tx.policy().review().dayOver().isEmpty()) {
      own.addAll(BatchAmounts.ofList(tx, listId).byCurrency(Outcome.PENDING::equals).keySet());
      if (tx.exists(
          "SELECT 1 FROM entry WHERE list_id = ? AND outcome = 'pending' AND COALESCE(amount, '') = ''",
          listId)) {
        own.add("");
      }
    }
    List<String> reasons = new ArrayList<>(overSums(sums, own));
    overCount(entries).ifPresent(reasons::add);
    return reasons;
  }

  /** Only the new list's own currencies can hold it. */
  private List<String> overSums(Map<String, BigDecimal> sums, Set<String> currencies) {
    Map<String, BigDecimal> relevant = new TreeMap<>();
    currencies.forEach(
        currency -> relevant.put(currency, sums.getOrDefault(currency, BigDecimal.ZERO)));
    return Review.overLimits(
        "review.day_over",
        "With it, the lists of " + date + " would send ",
        tx.policy().review().dayOver(),
        relevant);
  }

  private Optional<String> overCount(long entries) {
    long limit = tx.policy().review().dayEntriesOver();
    return limit > 0 && entries > limit
        ? Optional.of(
            "With it, the lists of "
                + date
                + " would send "
                + Text.entries(entries)
                + ", and review.day_entries_over is "
                + Text.number(limit)
                + ".")
        : Optional.empty();
  }

  private static Set<String> currenciesOf(Amounts amounts) {
    Set<String> currencies = new HashSet<>(amounts.byCurrency(SENT::contains).keySet());
    if (amounts.unreadable() + amounts.withoutAmount() > 0) {
      currencies.add("");
    }
    return currencies;
  }

  private static long count(Amounts amounts) {
    return amounts.unreadable()
        + amounts.withoutAmount()
        + amounts.sums().stream().mapToLong(Amounts.Sum::entries).sum();
  }

  /**
   * Each debt once, and without the references that will be skipped as collected on another day.
   */
  private Amounts distinctDebts(long listId) {
    return Amounts.total(
        tx.list(
            "SELECT amount, currency, COUNT(*) AS n FROM (SELECT DISTINCT user_key, reference, amount, currency FROM entry e"
                + " WHERE list_id IN ("
                + LISTS
                + ") AND (outcome = 'collected' OR (outcome = 'pending' AND (follows_list IS NOT NULL"
                + " OR NOT EXISTS (SELECT 1 FROM entry paid WHERE paid.reference = e.reference AND paid.outcome = 'collected'))))"
                + ") AS debts GROUP BY amount, currency",
            row -> row.amount().times(row.number("n"), Outcome.PENDING),
            date,
            listId));
  }
}
