package winnow.ledger.intake;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import winnow.calendar.BusinessCalendar;
import winnow.entry.Entry;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Entries;
import winnow.ledger.store.ListRow;
import winnow.workflows.Outcome;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;

/**
 * A list being written into the ledger, in short transactions so that calls go on beside it. It
 * counts for nothing until the last one, and a later try for the same run discards it.
 */
public final class ListDraft {
  /** About a tenth of a second of the ledger's lock. */
  private static final int CHUNK_CHARS = 2 << 20;

  private static final int CHARS_A_ROW = 100;

  private final ListOrigin origin;
  private final boolean daily;
  private final LocalDate dueDate;
  private final LocalDate collectionDate;
  private final List<List<BatchCutter.Item>> unwritten = new ArrayList<>();
  private long unwrittenChars;
  private long id;
  private int batches;

  public ListDraft(ListOrigin origin, boolean daily, BusinessCalendar calendar) {
    this.origin = origin;
    this.daily = daily;
    this.dueDate = origin.dueDate(calendar.zone());
    this.collectionDate = calendar.collectionDate(dueDate);
  }

  public LocalDate dueDate() {
    return dueDate;
  }

  public LocalDate collectionDate() {
    return collectionDate;
  }

  /** Returns whether it is time to {@link #write}. */
  public boolean add(List<BatchCutter.Item> batch) {
    unwritten.add(batch);
    for (BatchCutter.Item item : batch) {
      String fields = item.entry().fields();
      unwrittenChars +=
          CHARS_A_ROW + item.entry().userJson().length() + (fields == null ? 0 : fields.length());
    }
    return unwrittenChars >= CHUNK_CHARS;
  }

  void write(Tx tx) {
    if (id == 0) {
      id = tx.serial();
      tx.update(
          "INSERT INTO list (id, run_id, workflow_id, daily, due_date, collection_date, batches) VALUES (?, ?, ?, ?, ?, ?, 0)"
              + " ON CONFLICT DO NOTHING",
          id,
          origin.runId(),
          origin.workflowId(),
          daily,
          dueDate,
          collectionDate);
    }
    if (tx.count("SELECT COUNT(*) FROM list WHERE id = ? AND run_id = ?", id, origin.runId())
        == 0) {
      throw new LedgerException("Another worker took over storing this list.", null);
    }
    unwritten.forEach(batch -> write(tx, ++batches, batch));
    unwritten.clear();
    unwrittenChars = 0;
  }

  private void write(Tx tx, int number, List<BatchCutter.Item> items) {
    Map<Outcome, Long> counts =
        items.stream().collect(groupingBy(BatchCutter.Item::outcome, counting()));
    tx.update(
        "INSERT INTO batch (list_id, number, workflow_id, total, open, invalid, skipped) VALUES (?, ?, ?, ?, ?, ?, ?)",
        id,
        number,
        BatchRef.of(origin.runId(), daily, collectionDate, 0).batch(number).childId(),
        items.size(),
        counts.getOrDefault(Outcome.PENDING, 0L),
        counts.getOrDefault(Outcome.INVALID, 0L),
        counts.getOrDefault(Outcome.SKIPPED, 0L));
    String date = collectionDate.toString();
    items.sort(Comparator.comparingInt(item -> item.entry().position()));
    tx.each(
        "INSERT INTO entry (list_id, batch, collection_date, "
            + Entries.COLUMNS
            + ", outcome, reason, round)"
            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        items,
        item -> {
          Entry entry = item.entry();
          return Tx.args(
              id,
              number,
              date,
              entry.position(),
              entry.userKey(),
              entry.userJson(),
              entry.reference(),
              entry.fields(),
              item.outcome(),
              item.reason(),
              item.outcome() == Outcome.PENDING ? null : 0);
        });
  }

  public ListRow publish(Tx tx) {
    refuseIfPurged(tx);
    write(tx);
    tx.update("UPDATE list SET batches = ?, stored_at = ? WHERE id = ?", batches, tx.now(), id);
    tx.update(
        "INSERT INTO day (collection_date) VALUES (?) ON CONFLICT DO NOTHING", collectionDate);
    if (batches == 1 && !daily) { // It has no children: the run that received it sends it.
      tx.update("UPDATE batch SET workflow_id = ? WHERE list_id = ?", origin.workflowId(), id);
    }
    return new ListRow(id, origin.runId(), daily, collectionDate, batches);
  }

  /**
   * Who was charged before that date is no longer known, so such a list could charge them again.
   */
  void refuseIfPurged(Tx tx) {
    tx.find(
            "SELECT purged_before FROM control WHERE purged_before > ?",
            row -> row.text("purged_before"),
            collectionDate)
        .ifPresent(
            before -> {
              throw new RefusedListException(
                  "the list is for "
                      + collectionDate
                      + ", and the ledger was purged before "
                      + before);
            });
  }

  /** Removes what a try that died left behind. */
  public static void discard(Ledger ledger, long id) {
    String isDraft = "SELECT COUNT(*) FROM list WHERE id = ? AND stored_at IS NULL";
    // Taking its run ID away stops its writer, should that be alive after all.
    ledger.change(
        tx ->
            tx.update(
                "UPDATE list SET run_id = ? WHERE id = ? AND stored_at IS NULL",
                "discarded " + id,
                id));
    boolean more = ledger.read(tx -> tx.count(isDraft, id) > 0);
    while (more) {
      more =
          ledger.write(
              tx -> {
                long keep = tx.count("SELECT MAX(number) FROM batch WHERE list_id = ?", id) - 20;
                tx.update("DELETE FROM entry WHERE list_id = ? AND batch > ?", id, keep);
                tx.update("DELETE FROM batch WHERE list_id = ? AND number > ?", id, keep);
                if (keep <= 0) {
                  tx.update("DELETE FROM list WHERE id = ?", id);
                }
                return keep > 0;
              });
    }
  }
}
