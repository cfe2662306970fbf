package winnow.ledger.intake;

import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import winnow.entry.Entry;
import winnow.entry.Money;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/** Counts a list's entries that are over {@code review.entry_over}, and names the first of them. */
public final class LargeEntries {
  private static final int MOST_NAMED = 20;
  private static final Pattern NAMES = Pattern.compile("(?<= over the limit)[^.:]*: \\[.*]");

  private final Map<String, BigDecimal> limits;

  /** By position, since batches are cut in another order than the list has. */
  private final NavigableMap<Integer, String> named = new TreeMap<>();

  private long count;

  public LargeEntries(ReviewLimits limits) {
    this.limits = limits.entryOver();
  }

  public void add(Entry entry) {
    if (entry.amount() instanceof Money money) {
      BigDecimal limit = limits.get(Objects.toString(money.currency(), ""));
      if (limit != null && money.amount().compareTo(limit) > 0) {
        String name = entry.reference() == null ? "user " + entry.userId() : entry.reference();
        named.put(entry.position(), name + " for " + money);
        if (++count > MOST_NAMED) {
          named.pollLastEntry();
        }
      }
    }
  }

  /** As in "2 entries are over the limit: [inv-7 for EUR 9,000.00; user 8 for EUR 7,000.00]." */
  public Optional<String> sentence() {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Text.entries(count)
                + (count == 1 ? " is" : " are")
                + " over the limit"
                + (count > MOST_NAMED ? ", and these are the first " + MOST_NAMED : "")
                + ": ["
                + String.join("; ", named.values())
                + "].");
  }

  /** Takes the names out of a purged list's review, and leaves their count. */
  public static void forgetNames(Tx tx, long listId) {
    tx.find(
            "SELECT review FROM list WHERE id = ? AND review IS NOT NULL AND purged_at IS NOT NULL",
            row -> NAMES.matcher(row.text("review")).replaceFirst(""),
            listId)
        .ifPresent(review -> tx.update("UPDATE list SET review = ? WHERE id = ?", review, listId));
  }
}
