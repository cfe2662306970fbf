package winnow.ledger.sending;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.BatchCutter;
import winnow.ledger.intake.ListDraft;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.activity.ListOrigin;

/** A dry run: each batch meets the real rules, in a transaction that is rolled back. */
public record DryRunPreview(Ledger ledger, EntryRules rules) {
  /**
   * What a claim of one batch would do now. {@code waitFor} names a call that it would wait for.
   */
  public record Preview(
      LocalDate collectionDate,
      List<Entry> send,
      List<LeftOut> keptOut,
      @Nullable String waitFor) {}

  /** {@code feed} gives the list for a due date. */
  public void preview(
      @Nullable LocalDate date,
      boolean daily,
      Function<LocalDate, Feed> feed,
      Consumer<Preview> action) {
    Instant now = ledger.clock().instant();
    ListOrigin origin = new ListOrigin(UUID.randomUUID().toString(), "dry-run", date, now, now);
    Supplier<ListDraft> drafts = () -> new ListDraft(origin, daily, ledger.policy().calendar());
    ListSorter.cut(
        ledger.policy(),
        rules,
        feed.apply(drafts.get().dueDate()),
        items -> action.accept(ledger.rehearse(tx -> screen(tx, drafts.get(), items))));
  }

  private static Preview screen(Tx tx, ListDraft draft, List<BatchCutter.Item> items) {
    draft.add(items);
    BatchRow batch = BatchRow.get(tx, draft.publish(tx).id(), 1);
    Screening screening = Screening.of(tx, batch);
    Entries.close(tx, batch, 0, screening.keptOut());
    return new Preview(
        draft.collectionDate(),
        tx.list(
            "SELECT * FROM entry WHERE list_id = ? AND outcome = 'pending' ORDER BY position",
            Row::entry,
            batch.listId()),
        tx.list(
            "SELECT * FROM entry WHERE list_id = ? AND outcome <> 'pending' ORDER BY position",
            row ->
                new LeftOut(
                    row.entry().userId(),
                    row.word("outcome", Outcome.class),
                    row.textOrNull("reason")),
            batch.listId()),
        screening.waitFor());
  }
}
