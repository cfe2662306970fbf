package winnow.ledger.retention;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.LargeEntries;
import winnow.ledger.store.LookupRow;

/** What a purge would remove now, as {@link Purge.Scope} counts it. */
record PurgePlan(
    List<OldList> lists, List<Long> drafts, List<Event> events, long listsKept, long eventsKept) {
  /**
   * Over {@code list l}. It takes the date's first moment twice, the date, and the present time. A
   * decided doubt that is still looked up may yet be contradicted.
   */
  private static final String FINISHED =
      """
      (l.purged_at IS NOT NULL OR (l.stored_at < ?
        AND NOT EXISTS (SELECT 1 FROM batch WHERE list_id = l.id
          AND (finished_at IS NULL OR finished_at >= ? OR contradicted IS NOT NULL))
        AND NOT EXISTS (SELECT 1 FROM attempt WHERE list_id = l.id AND charged_on >= ?)
        AND NOT EXISTS (SELECT 1 FROM attempt a JOIN lookup k ON k.attempt_id = a.id
          WHERE a.list_id = l.id AND NOT k.ended AND a.decided_at + k.give_up_after > ? AND
      """
          + LookupRow.DECIDED_DOUBT
          + ")))";

  private static final String DATED_BEFORE = " FROM stored_list l WHERE collection_date < ?";

  record OldList(long id, int batches, long entries, int largestBatch) {}

  record Event(String id, String target, boolean delivered) {}

  static PurgePlan before(Tx tx, LocalDate date) {
    Instant start = start(tx, date);
    Set<Long> finished = new HashSet<>();
    String sql = "SELECT id" + DATED_BEFORE + " AND " + FINISHED + " ORDER BY id";
    for (long id : tx.list(sql, row -> row.number("id"), date, start, start, date, tx.now())) {
      if (finished.containsAll(unpurgedOriginals(tx, id))) {
        finished.add(id);
      }
    }
    List<OldList> lists = withEntriesLeft(tx, date);
    List<Event> events = events(tx, start, finished);
    return new PurgePlan(
        lists.stream().filter(list -> finished.contains(list.id())).toList(),
        tx.list(
            "SELECT id FROM list WHERE collection_date < ? AND stored_at IS NULL",
            row -> row.number("id"),
            date),
        events.stream().filter(Event::delivered).toList(),
        lists.stream().filter(list -> !finished.contains(list.id())).count(),
        events.stream().filter(event -> !event.delivered()).count());
  }

  /**
   * The lists that this one has copied entries from, and that no purge has taken. It must stay for
   * as long as they do, since only its entries show that theirs were sent again.
   */
  private static List<Long> unpurgedOriginals(Tx tx, long listId) {
    return tx.exists("SELECT 1 FROM list WHERE id = ? AND kind IN ('recollect', 'retry')", listId)
        ? tx.list(
            "SELECT id FROM list WHERE purged_at IS NULL AND id IN (SELECT follows_list FROM entry WHERE list_id = ?)",
            row -> row.number("id"),
            listId)
        : List.of();
  }

  /**
   * Marks a list as purged, unless a late reply has contradicted it, or one of its originals, since
   * it was found.
   */
  static void mark(Tx tx, OldList list, LocalDate date) {
    if (!unpurgedOriginals(tx, list.id()).isEmpty()) {
      return;
    }
    Instant start = start(tx, date);
    String sql =
        "UPDATE list AS l SET purged_at = ? WHERE id = ? AND purged_at IS NULL AND " + FINISHED;
    tx.update(sql, tx.now(), list.id(), start, start, date, tx.now());
    LargeEntries.forgetNames(tx, list.id());
  }

  private static Instant start(Tx tx, LocalDate date) {
    return date.atStartOfDay(tx.calendar().zone()).toInstant();
  }

  private static List<OldList> withEntriesLeft(Tx tx, LocalDate date) {
    return tx.list(
        """
        SELECT id, batches, (SELECT SUM(total) FROM batch WHERE list_id = l.id) AS entries,
               (SELECT MAX(total) FROM batch WHERE list_id = l.id) AS largest
        """
            + DATED_BEFORE
            + " AND (purged_at IS NULL OR EXISTS (SELECT 1 FROM entry WHERE list_id = l.id)) ORDER BY id",
        row ->
            new OldList(
                row.number("id"),
                row.integer("batches"),
                row.number("entries"),
                row.integer("largest")),
        date);
  }

  /** The old events that belong to a finished list, or to no list. */
  private static List<Event> events(Tx tx, Instant start, Set<Long> finished) {
    List<Event> events = new ArrayList<>();
    tx.forEach(
        "SELECT id, target, list_id, next_at FROM event WHERE created_at < ?",
        row ->
            row.textOrNull("list_id") == null || finished.contains(row.number("list_id"))
                ? Optional.of(
                    new Event(
                        row.text("id"), row.text("target"), row.timeOrNull("next_at") == null))
                : Optional.<Event>empty(),
        event -> event.ifPresent(events::add),
        start);
    return events;
  }

  Purge.Scope scope() {
    return new Purge.Scope(
        lists.size(),
        lists.stream().mapToLong(OldList::entries).sum(),
        drafts.size(),
        events.size(),
        listsKept,
        eventsKept);
  }
}
