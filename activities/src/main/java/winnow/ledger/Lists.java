package winnow.ledger;

import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.workflows.Origin;
import winnow.workflows.Share;

/** Stores each list once. A reset or a repeated activity finds the list that its run received. */
public record Lists(Ledger ledger, EntryRules rules) {
  /** {@code feed} gives the list for a due date, and is not asked if the list is there already. */
  public Share store(Origin origin, boolean daily, Function<LocalDate, Feed> feed) {
    Draft draft = new Draft(origin, daily, ledger.policy().calendar());
    ledger
        .read(
            tx ->
                tx.find(
                    "SELECT id FROM list WHERE run_id = ? AND stored_at IS NULL",
                    row -> row.number("id"),
                    origin.runId()))
        .ifPresent(id -> Draft.discard(ledger, id));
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
    Spool.cut(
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
