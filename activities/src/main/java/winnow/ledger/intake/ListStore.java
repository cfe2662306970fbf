package winnow.ledger.intake;

import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.ListRow;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;

/** Stores each list once. A reset or a repeated activity finds the list that its run received. */
public record ListStore(Ledger ledger, EntryRules rules) {
  /** {@code feed} gives the list for a due date, and is not asked if the list is there already. */
  public AssignedBatches store(ListOrigin origin, boolean daily, Function<LocalDate, Feed> feed) {
    ListDraft draft = new ListDraft(origin, daily, ledger.policy().calendar());
    ledger
        .read(
            tx ->
                tx.find(
                    "SELECT id FROM list WHERE run_id = ? AND stored_at IS NULL",
                    row -> row.number("id"),
                    origin.runId()))
        .ifPresent(id -> ListDraft.discard(ledger, id));
    Optional<ListRow> stored =
        ledger.read(
            tx -> {
              Optional<ListRow> list = ListRow.find(tx, origin.runId());
              if (list.isEmpty()) {
                draft.refuseIfPurged(tx);
              }
              return list;
            });
    if (stored.isPresent()) {
      return stored.get().share();
    }
    ListSorter.cut(
        ledger.policy(),
        rules,
        feed.apply(draft.dueDate()),
        batch -> {
          if (draft.add(batch)) {
            ledger.change(draft::write);
          }
        });
    return ledger.write(draft::publish).share();
  }
}
