package winnow.ledger.query;

import java.time.LocalDate;
import java.util.List;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/** A daily list that is empty, or far from its recent size, may mean that the source is broken. */
final class ListSizes {
  private static final int RECENT_LISTS = 7;

  static List<String> remarks(Tx tx, LocalDate date) {
    record Size(LocalDate due, long entries) {}
    String sizes =
        "SELECT due_date, (SELECT SUM(total) FROM batch WHERE list_id = list.id) AS n FROM list WHERE daily AND stored_at IS NOT NULL AND ";
    Tx.Mapper<Size> size = row -> new Size(row.date("due_date"), row.number("n"));
    List<Long> recent =
        tx
            .list(
                sizes + "collection_date < ? ORDER BY collection_date DESC LIMIT " + RECENT_LISTS,
                size,
                date)
            .stream()
            .map(Size::entries)
            .sorted()
            .toList();
    long usual = recent.size() < 3 ? 0 : recent.get(recent.size() / 2);
    return tx.list(sizes + "collection_date = ? ORDER BY id", size, date).stream()
        .filter(
            list ->
                list.entries() == 0
                    || (usual > 0 && (list.entries() * 2 < usual || list.entries() > usual * 2)))
        .map(
            list ->
                "The daily list due "
                    + list.due()
                    + (list.entries() == 0
                        ? " is empty."
                        : " has "
                            + Text.entries(list.entries())
                            + ", far from the usual "
                            + Text.entries(usual)
                            + "."))
        .distinct()
        .toList();
  }

  private ListSizes() {}
}
