package winnow.ledger.intake;

import com.google.common.base.Suppliers;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.Text;

/** Stores each list once. A reset or a repeated activity finds the list that its run received. */
public record ListStore(Ledger ledger, EntryRules rules) {

  /** {@code feed} gives the list for a due date, and is not asked if the list is there already. */
  public AssignedBatches store(ListOrigin origin, boolean daily, Function<LocalDate, Feed> feed) {
    ListHeader header =
        ListHeader.of(origin, daily ? ListKind.DAILY : ListKind.GIVEN, ledger.policy().calendar());
    return store(header, () -> Elements.of(feed.apply(header.dueDate())));
  }

  /**
   * For a run that makes its own list. {@code elements} is not asked if the list is there already.
   */
  public AssignedBatches store(ListHeader header, Supplier<Elements> elements) {
    ListDraft.discard(ledger, header.runId());
    return find(header.runId())
        .orElseGet(
            () -> {
              // A fetch that runs past midnight still got the list of the day on which it began.
              LocalDate today = ledger.policy().calendar().dateOf(ledger.clock().instant());
              Supplier<Elements> once = Suppliers.memoize(elements::get)::get;
              long listId = write(header, once);
              return new Publication(ledger, listId, header)
                  .publish(today, once.get().whyIncomplete());
            });
  }

  /**
   * Writes a list for a command, which then starts a workflow with the list's run ID. The list
   * counts for nothing until that workflow calls {@link #start}.
   */
  public void prepare(ListHeader header, Elements elements) {
    var unused = write(header, () -> elements);
  }

  /** Takes a list that a command prepared for this workflow. The worker's own limits review it. */
  public AssignedBatches start(String runId, String workflowId) {
    record Prepared(long id, ListHeader header) {}
    Prepared list =
        ledger
            .read(
                tx ->
                    tx.find(
                        "SELECT * FROM list WHERE run_id = ? AND workflow_id = ? AND written_at IS NOT NULL AND kind <> 'import'",
                        row -> new Prepared(row.number("id"), ListHeader.of(row)),
                        Text.line(runId, 100),
                        workflowId))
            .orElseThrow(
                () ->
                    new RefusedListException(
                        "the worker's ledger has no stored list for this workflow. The command that starts it must use the workers' ledger"));
    return find(runId)
        .orElseGet(
            () ->
                new Publication(ledger, list.id(), list.header())
                    .publish(list.header().dueDate(), Optional.empty()));
  }

  /** Those of these due dates that have no daily list. */
  public List<LocalDate> withoutDailyList(List<LocalDate> dueDates) {
    return ledger.read(
        tx ->
            dueDates.stream()
                .filter(
                    due ->
                        !tx.exists("SELECT 1 FROM stored_list WHERE due_date = ? AND daily", due))
                .toList());
  }

  private Optional<AssignedBatches> find(String runId) {
    return ledger.read(tx -> ListRow.find(tx, runId)).map(ListRow::allBatches);
  }

  private long write(ListHeader header, Supplier<Elements> elements) {
    var unused =
        ledger.read(
            tx -> {
              header.requireAcceptedDate(tx);
              return header;
            });
    ListDraft draft = new ListDraft(header);
    ListSorter.cut(
        ledger.policy(),
        rules,
        elements.get(),
        batch -> {
          if (draft.add(batch)) {
            ledger.change(draft::write);
          }
        });
    return ledger.write(draft::finish);
  }
}
