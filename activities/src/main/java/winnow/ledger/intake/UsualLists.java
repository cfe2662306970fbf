package winnow.ledger.intake;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/**
 * The sizes of the recent daily lists. They are the one baseline for {@code review.growth}, for the
 * shortfall of a small list, and for the remark on an unusual size.
 *
 * @param earlierDates how many due dates before the new list's have such a list
 * @param smallest the fewest entries of one that was not empty, or 0 if all were
 * @param largest the most entries that one let through: invalid and left-out entries do not count
 * @param largestSums the same for the sum in each currency
 * @param hasEmpty whether a person has acknowledged an empty one
 */
record UsualLists(
    long earlierDates,
    long smallest,
    long largest,
    Map<String, BigDecimal> largestSums,
    boolean hasEmpty) {
  static final int DAYS = 35;

  private static final int LEAST_DATES = 3;

  /** A whole week, since a weekend's lists are often small. */
  private static final int LEAST_DATES_FOR_A_SHORTFALL = 7;

  /**
   * A list that was held, empty or too small counts only once a person has approved or acknowledged
   * it. One that was cancelled never does.
   */
  private static final String USUAL =
      """
      SELECT id, due_date, (SELECT SUM(total) FROM batch WHERE list_id = l.id) AS entries FROM stored_list l
      WHERE daily AND due_date >= ? AND run_id <> ?
        AND (review IS NULL OR approved_by IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM twin WHERE list_id = l.id)
        AND NOT EXISTS (SELECT 1 FROM batch WHERE list_id = l.id AND stopped_by IS NOT NULL)
        AND smallest_usual IS NULL AND NOT superseded
        AND (batches > 0 OR EXISTS (SELECT 1 FROM act
          WHERE collection_date = l.collection_date AND action = 'ack' AND acted_at >= l.stored_at))
      """;

  /** What this list is compared with. */
  static UsualLists of(Tx tx, ListHeader header) {
    record Usual(long id, LocalDate due, long entries) {}
    LocalDate newest = Collections.min(List.of(header.dueDate(), tx.calendar().dateOf(tx.now())));
    List<Usual> lists =
        tx.list(
            USUAL,
            row -> new Usual(row.number("id"), row.date("due_date"), row.number("entries")),
            newest.minusDays(DAYS),
            header.runId());
    long largest = 0;
    Map<String, BigDecimal> largestSums = new TreeMap<>();
    for (Usual list : lists) {
      ListFigures figures = ListFigures.letThrough(tx, list.id());
      largest = Math.max(largest, figures.entries());
      figures.sums().forEach((currency, sum) -> largestSums.merge(currency, sum, BigDecimal::max));
    }
    return new UsualLists(
        lists.stream().map(Usual::due).filter(header.dueDate()::isAfter).distinct().count(),
        lists.stream().mapToLong(Usual::entries).filter(entries -> entries > 0).min().orElse(0),
        largest,
        largestSums,
        lists.stream().anyMatch(list -> list.entries() == 0));
  }

  /** Whether the list has over this many times the entries, or a sum, of the largest. */
  boolean isExceeded(BigDecimal times, ListFigures list) {
    return earlierDates >= LEAST_DATES
        && (isOver(BigDecimal.valueOf(list.entries()), times, BigDecimal.valueOf(largest))
            || list.sums().entrySet().stream()
                .anyMatch(
                    sum ->
                        isOver(
                            sum.getValue(),
                            times,
                            largestSums.getOrDefault(sum.getKey(), BigDecimal.ZERO))));
  }

  private static boolean isOver(BigDecimal value, BigDecimal times, BigDecimal usual) {
    return value.compareTo(usual.multiply(times)) > 0;
  }

  /**
   * Stores the remark on a new daily list's size, and its shortfall if it is small. If it is not
   * small, it ends the shortfall of a list that was fetched for its due date before.
   */
  void judge(Tx tx, long listId, LocalDate due) {
    long entries = tx.count("SELECT SUM(total) FROM batch WHERE list_id = ?", listId);
    remark(entries)
        .ifPresent(
            remark ->
                tx.update(
                    "UPDATE list SET size_remark = ? WHERE id = ?",
                    "The daily list due " + due + remark,
                    listId));
    if (!isSmall(entries)) {
      tx.update(
          "UPDATE list SET smallest_usual = NULL, superseded = TRUE WHERE due_date = ? AND smallest_usual IS NOT NULL",
          due);
    } else if (earlierDates >= LEAST_DATES_FOR_A_SHORTFALL) {
      tx.update("UPDATE list SET smallest_usual = ? WHERE id = ?", smallest, listId);
    }
  }

  /** An acknowledged empty list makes empty lists usual, and says nothing of any other size. */
  private boolean isSmall(long entries) {
    return 2 * entries < smallest && !(entries == 0 && hasEmpty);
  }

  private Optional<String> remark(long entries) {
    if (entries == 0) {
      return Optional.of(" is empty.");
    }
    if (earlierDates < LEAST_DATES
        || largest == 0
        || !(isSmall(entries) || entries > 2 * largest)) {
      return Optional.empty();
    }
    return Optional.of(
        " has "
            + Text.entries(entries)
            + ", far from the usual "
            + (smallest < largest ? Text.number(smallest) + " to " : "")
            + Text.entries(largest)
            + ".");
  }
}
