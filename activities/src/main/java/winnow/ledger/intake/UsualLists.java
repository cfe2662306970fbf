package winnow.ledger.intake;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import winnow.ledger.db.Tx;

/**
 * The recent daily lists that a new one is compared with. A held or cancelled list is not among
 * them.
 */
final class UsualLists {
  static final int DAYS = 35;

  private static final int LEAST_DATES_FOR_SMALL = 7;

  record Usual(long id, LocalDate due) {}

  static List<Usual> before(Tx tx, ListHeader header) {
    return tx.list(
        """
        SELECT id, due_date FROM list l WHERE daily AND due_date >= ? AND stored_at IS NOT NULL
          AND (review IS NULL OR approved_by IS NOT NULL)
          AND NOT EXISTS (SELECT 1 FROM twin WHERE list_id = l.id)
          AND NOT EXISTS (SELECT 1 FROM batch WHERE list_id = l.id AND stopped_by IS NOT NULL)
        """,
        row -> new Usual(row.number("id"), row.date("due_date")),
        Collections.min(List.of(header.dueDate(), tx.calendar().dateOf(tx.now()))).minusDays(DAYS));
  }

  /**
   * Records a shortfall if a new daily list is under half the smallest usual one. If it is not, it
   * ends that of a small list that was fetched for its due date before.
   */
  static void noteIfSmall(Tx tx, long listId, ListHeader header) {
    List<Usual> earlier =
        before(tx, header).stream()
            .filter(usual -> usual.due().isBefore(header.dueDate()))
            .toList();
    if (earlier.stream().map(Usual::due).distinct().count() < LEAST_DATES_FOR_SMALL) {
      return;
    }
    long smallest = earlier.stream().mapToLong(usual -> size(tx, usual.id())).min().orElseThrow();
    if (2 * size(tx, listId) < smallest) {
      tx.update("UPDATE list SET smallest_usual = ? WHERE id = ?", smallest, listId);
    } else {
      tx.update(
          "UPDATE list SET smallest_usual = NULL WHERE due_date = ? AND smallest_usual IS NOT NULL",
          header.dueDate());
    }
  }

  private static long size(Tx tx, long listId) {
    return tx.count("SELECT SUM(total) FROM batch WHERE list_id = ?", listId);
  }

  private UsualLists() {}
}
