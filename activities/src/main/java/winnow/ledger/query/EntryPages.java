package winnow.ledger.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import winnow.entry.Entry;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.EntryOutcome;
import winnow.workflows.Outcome;
import winnow.workflows.format.LowercaseEnum;

/** Reads the entries that a person asks to see, a bounded number at a time. */
public record EntryPages(Ledger ledger) {
  /** An entry, and all the entries of its user in its batch, which its reason may quote. */
  public record Item(EntryOutcome outcome, List<Entry> sameUser) {}

  /** Which of a date's unpaid entries are asked for. */
  public enum Kind implements LowercaseEnum {
    ALL("b.total - b.collected + " + RETURNED_OF_BATCH),
    RETURNED(RETURNED_OF_BATCH),
    REJECTED("b.rejected"),
    INVALID("b.invalid"),
    SKIPPED("b.skipped"),
    CANCELLED("b.cancelled");

    /** SQL for how many of them the batch {@code b} has. */
    private final String count;

    Kind(String count) {
      this.count = count;
    }

    private boolean has(EntryOutcome entry) {
      boolean returned = entry.bank() == BankState.RETURNED;
      return switch (this) {
        case ALL -> returned || entry.outcome() != Outcome.COLLECTED;
        case RETURNED -> returned;
        default -> entry.outcome().word().equals(word());
      };
    }
  }

  private static final String RETURNED_OF_BATCH =
      "(SELECT COALESCE(SUM(s.entries), 0) FROM bank_sum s WHERE s.list_id = b.list_id AND s.batch = b.number AND s.bank = 'returned')";

  /** Some of {@code total} entries. */
  public record Page(long total, List<Item> entries) {}

  /** Who was in this call. Nobody after a purge. */
  public List<Entry> ofAttempt(String attemptId) {
    return ledger.snapshot(
        tx ->
            AttemptRow.find(tx, attemptId)
                .map(attempt -> Entries.of(tx, attempt).entries())
                .orElse(List.of()));
  }

  /**
   * The entries of a date that were not collected, or came back. Only the batches on the page are
   * read.
   */
  public Page leftOut(LocalDate date, Kind kind, long skip, int limit) {
    return ledger.snapshot(tx -> leftOut(tx, date, kind, skip, limit));
  }

  private static Page leftOut(Tx tx, LocalDate date, Kind kind, long skip, int limit) {
    record Count(long list, int batch, int leftOut) {}
    List<Count> counts =
        tx.list(
            "SELECT b.list_id, b.number, "
                + kind.count
                + " AS left_out FROM stored_list l JOIN batch b ON b.list_id = l.id"
                + " WHERE l.collection_date = ? AND l.purged_at IS NULL ORDER BY 1, 2",
            row -> new Count(row.number("list_id"), row.integer("number"), row.integer("left_out")),
            date);
    List<Item> page = new ArrayList<>();
    long before = 0;
    for (Count count : counts) {
      if (count.leftOut() > 0 && before + count.leftOut() > skip && page.size() < limit) {
        leftOut(tx, BatchRow.get(tx, count.list(), count.batch()), kind)
            .skip(Math.max(0, skip - before))
            .limit(limit - page.size())
            .forEach(page::add);
      }
      before += count.leftOut();
    }
    return new Page(before, page);
  }

  private static Stream<Item> leftOut(Tx tx, BatchRow batch, Kind kind) {
    List<EntryOutcome> all = new ArrayList<>();
    EntryOutcome.forEachOf(tx, batch, all::add);
    Map<String, List<Entry>> byUser =
        all.stream().map(EntryOutcome::entry).collect(groupingBy(Entry::userKey));
    return all.stream()
        .filter(kind::has)
        .map(entry -> new Item(entry, requireNonNull(byUser.get(entry.entry().userKey()))));
  }
}
