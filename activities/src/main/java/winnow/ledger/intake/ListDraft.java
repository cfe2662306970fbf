package winnow.ledger.intake;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Closing;
import winnow.ledger.store.Entries;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;
import winnow.ledger.store.Transitions;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/**
 * A list being written into the ledger, in short transactions so that calls go on beside it. It
 * counts for nothing until {@link Publication} has taken it, and a later try for the same run
 * discards it.
 */
public final class ListDraft {
  /** About a tenth of a second of the ledger's lock. */
  private static final int CHUNK_CHARS = 2 << 20;

  private static final int CHARS_A_ROW = 100;
  private static final int BATCHES_DISCARDED_AT_ONCE = 20;

  private final ListHeader header;
  private final List<List<NewEntry>> unwritten = new ArrayList<>();
  private long unwrittenChars;
  private long id;
  private int batches;

  public ListDraft(ListHeader header) {
    this.header = header;
  }

  /** Returns whether it is time to {@link #write}. */
  public boolean add(List<NewEntry> batch) {
    unwritten.add(batch);
    for (NewEntry added : batch) {
      Entry entry = added.entry();
      unwrittenChars +=
          CHARS_A_ROW
              + entry.userJson().length()
              + (entry.fields() == null ? 0 : entry.fields().length());
    }
    return unwrittenChars >= CHUNK_CHARS;
  }

  public void write(Tx tx) {
    if (id == 0) {
      id = tx.serial();
      tx.update(
          "INSERT INTO list (id, run_id, workflow_id, daily, kind, due_date, collection_date, started_by, scheduled, named, recollect_review, batches)"
              + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING",
          id,
          header.runId(),
          header.workflowId(),
          header.daily(),
          header.kind(),
          header.dueDate(),
          header.collectionDate(),
          header.startedBy(),
          header.scheduled(),
          header.named(),
          header.recollectReview());
    }
    requireOwn(tx, id, header);
    unwritten.forEach(batch -> write(tx, ++batches, batch));
    unwritten.clear();
    unwrittenChars = 0;
  }

  /** Writes the rest, and returns the list's ID. */
  public long finish(Tx tx) {
    write(tx);
    tx.update("UPDATE list SET batches = ?, written_at = ? WHERE id = ?", batches, tx.now(), id);
    if (batches == 1 && !header.daily() && header.kind() != ListKind.RETRY) {
      // Its run sends it. Only daily and retry runs have a child for a single batch.
      tx.update("UPDATE batch SET workflow_id = ? WHERE list_id = ?", header.workflowId(), id);
    }
    return id;
  }

  static void requireOwn(Tx tx, long id, ListHeader header) {
    if (!tx.exists("SELECT 1 FROM list WHERE id = ? AND run_id = ?", id, header.runId())) {
      throw new LedgerException("Another worker took over storing this list.", null);
    }
  }

  private void write(Tx tx, int number, List<NewEntry> entries) {
    Map<Outcome, Long> counts = entries.stream().collect(groupingBy(NewEntry::outcome, counting()));
    long open = counts.getOrDefault(Outcome.PENDING, 0L);
    boolean hasAmounts =
        entries.stream().anyMatch(added -> added.entry().amount() != EntryAmount.Missing.ABSENT);
    tx.update(
        "INSERT INTO batch (list_id, number, workflow_id, total, open, invalid, skipped, amounts, amounts_open) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        number,
        header.kind() == ListKind.IMPORT
            ? header.workflowId()
            : BatchRef.of(header.runId(), header.daily(), header.collectionDate(), 0)
                .batch(number)
                .childId(),
        entries.size(),
        open,
        counts.getOrDefault(Outcome.INVALID, 0L),
        counts.getOrDefault(Outcome.SKIPPED, 0L),
        hasAmounts ? Json.write(amountsOf(entries)) : null,
        open);
    insert(tx, number, entries);
    if (header.kind() == ListKind.IMPORT) {
      Transitions.recordImport(tx, id, number, entries.size(), header.collectionDate());
    }
  }

  public static Amounts amountsOf(List<NewEntry> entries) {
    return Amounts.total(
        entries.stream().map(added -> added.entry().amount().times(1, added.outcome())).toList());
  }

  private void insert(Tx tx, int number, List<NewEntry> entries) {
    String date = header.collectionDate().toString();
    boolean copies = entries.get(0).lineage() != null;
    tx.each(
        "INSERT INTO entry ("
            + Entries.COLUMNS
            + ", list_id, batch, collection_date, slot, outcome, reason, round"
            + (copies
                ? ", follows_list, follows_batch, follows_position, due_date, screen_from, try_number, details) VALUES (?"
                    + ", ?".repeat(20)
                    + ")"
                : ") VALUES (?" + ", ?".repeat(13) + ")"),
        IntStream.range(0, entries.size()).boxed().toList(),
        slot -> {
          NewEntry added = entries.get(slot);
          return added.columns(
              id,
              number,
              date,
              slot,
              added.outcome(),
              added.reason(),
              added.outcome() == Outcome.PENDING ? null : 0);
        });
    ShortfallRow.note(
        tx,
        id,
        number,
        entries.stream()
            .filter(added -> added.outcome() != Outcome.PENDING)
            .map(this::closing)
            .toList());
  }

  private Closing closing(NewEntry added) {
    EntryKey first = added.repeats();
    int position = added.entry().position();
    return first == null
        ? new Closing(position, added.outcome(), added.reason())
        : new Closing(
            position,
            added.outcome(),
            added.reason(),
            ShortfallCause.OTHER_DEBT,
            new EntryKey(id, first.batch(), first.position()));
  }

  /** Removes the draft of this run, if there is one. A list that is stored whole stays. */
  public static void discard(Ledger ledger, String runId) {
    ledger
        .read(
            tx ->
                tx.find(
                    "SELECT id FROM list WHERE run_id = ? AND stored_at IS NULL",
                    row -> row.number("id"),
                    runId))
        .ifPresent(id -> discard(ledger, id));
  }

  public static void discard(Ledger ledger, long id) {
    // Taking its run ID away stops its writer, should that be alive after all.
    boolean more =
        ledger.write(
            tx ->
                tx.update(
                        "UPDATE list SET run_id = ?, written_at = NULL WHERE id = ? AND stored_at IS NULL",
                        "discarded " + id,
                        id)
                    > 0);
    while (more) {
      more = ledger.write(tx -> discardLastBatches(tx, id));
    }
  }

  private static boolean discardLastBatches(Tx tx, long id) {
    long keep =
        tx.count("SELECT MAX(number) FROM batch WHERE list_id = ?", id) - BATCHES_DISCARDED_AT_ONCE;
    for (String table : List.of("entry", "shortfall", "twin", "attempt")) {
      tx.update("DELETE FROM " + table + " WHERE list_id = ? AND batch > ?", id, keep);
    }
    tx.update("DELETE FROM twin WHERE other_list = ? AND other_batch > ?", id, keep);
    tx.update("DELETE FROM batch WHERE list_id = ? AND number > ?", id, keep);
    if (keep <= 0) {
      tx.update("DELETE FROM list WHERE id = ?", id);
    }
    return keep > 0;
  }
}
