package winnow.ledger;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.workflows.LeftOut;
import winnow.workflows.Origin;
import winnow.workflows.Outcome;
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

  /**
   * What a claim of one batch would do now. {@code waitFor} names a call that it would wait for.
   */
  public record Preview(
      LocalDate collectionDate,
      List<Entry> send,
      List<LeftOut> keptOut,
      @Nullable String waitFor) {}

  /** A dry run: each batch meets the real rules, in a transaction that is rolled back. */
  public void preview(
      @Nullable LocalDate date,
      boolean daily,
      Function<LocalDate, Feed> feed,
      Consumer<Preview> action) {
    Instant now = ledger.clock().instant();
    Origin origin = new Origin(UUID.randomUUID().toString(), "dry-run", date, now, now);
    Supplier<Draft> drafts = () -> new Draft(origin, daily, ledger.policy().calendar());
    Spool.cut(
        ledger.policy(),
        rules,
        feed.apply(drafts.get().dueDate()),
        items ->
            action.accept(
                ledger.rehearse(
                    tx -> {
                      Draft draft = drafts.get();
                      draft.add(items);
                      BatchRow batch = BatchRow.get(tx, draft.publish(tx).id(), 1);
                      Screening screening = Screening.of(tx, batch);
                      Entries.close(tx, batch, 0, screening.keptOut());
                      List<LeftOut> keptOut =
                          tx.list(
                              "SELECT * FROM entry WHERE list_id = ? AND outcome <> 'pending' ORDER BY position",
                              row ->
                                  new LeftOut(
                                      row.entry().userId(),
                                      row.word("outcome", Outcome.class),
                                      row.textOrNull("reason")),
                              batch.listId());
                      Set<Integer> closed =
                          screening.keptOut().stream()
                              .map(Entries.Closing::position)
                              .collect(toSet());
                      List<Entry> send =
                          items.stream()
                              .filter(item -> item.outcome() == Outcome.PENDING)
                              .map(Spool.Item::entry)
                              .filter(entry -> !closed.contains(entry.position()))
                              .toList();

                      return new Preview(
                          draft.collectionDate(), send, keptOut, screening.waitFor());
                    })));
  }
}
