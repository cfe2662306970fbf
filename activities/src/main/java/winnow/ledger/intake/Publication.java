package winnow.ledger.intake;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Events;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.ReviewHolds;
import winnow.workflows.activity.AssignedBatches;

/**
 * Turns a draft that is written whole into a list, which is then held for review or free to be
 * sent. The long reads come first. The last transaction repeats only what other lists may have
 * changed since, so two lists that arrive together see each other.
 */
public record Publication(Ledger ledger, long listId, ListHeader header) {
  /** {@code fetchedOn} is the day on which a daily list's source was asked. */
  AssignedBatches publish(LocalDate fetchedOn, Optional<String> whyIncomplete) {
    long serial = ledger.read(Tx::serial);
    List<String> tripped =
        ledger.read(
            tx ->
                new Review(tx, header).limitsTripped(ListFigures.ofStored(tx, listId), fetchedOn));
    Twins twins = new Twins(listId);
    twins.recordWithOpenLists(ledger);
    return ledger.write(
        tx -> {
          Optional<ListRow> already = ListRow.find(tx, header.runId());
          if (already.isPresent()) {
            return already.get().allBatches();
          }
          LedgerBinding.requireInWorker(tx);
          twins.recordWithListsSince(tx, serial);
          ListRow list = makeVisible(tx, listId, header);
          review(tx, Stream.concat(whyIncomplete.stream(), tripped.stream()).toList());
          if (header.daily()) {
            UsualLists.of(tx, header).judge(tx, listId, header.dueDate());
          }
          return list.allBatches();
        });
  }

  /** From this statement on, the list counts. */
  public static ListRow makeVisible(Tx tx, long listId, ListHeader header) {
    ListDraft.requireOwn(tx, listId, header);
    header.requireAcceptedDate(tx);
    tx.update(
        "UPDATE list SET stored_at = ?, stored_serial = ?, version = ? WHERE id = ?",
        tx.now(),
        tx.serial(),
        tx.version(),
        listId);
    tx.update(
        "INSERT INTO day (collection_date) VALUES (?) ON CONFLICT DO NOTHING",
        header.collectionDate());
    return ListRow.find(tx, header.runId()).orElseThrow();
  }

  private void review(Tx tx, List<String> tripped) {
    if (!tx.exists("SELECT 1 FROM batch WHERE list_id = ? AND open > 0", listId)) {
      return; // There is nothing to hold back.
    }
    Review review = new Review(tx, header);
    List<String> overDay = new DayLimits(tx, header.collectionDate()).trippedWith(listId);
    List<String> reasons = Stream.concat(tripped.stream(), overDay.stream()).toList();
    String why =
        reasons.isEmpty() ? null : Review.describe(reasons, ListFigures.withoutLargest(tx, listId));
    if (why != null) {
      tx.update(
          "UPDATE list SET review = ?, over_day_limit = ?, needs_second_person = ? WHERE id = ?",
          why,
          !overDay.isEmpty(),
          review.needsSecondPerson(),
          listId);
    }
    Optional.ofNullable(why)
        .or(() -> ReviewHolds.twinOf(tx, listId))
        .ifPresent(
            reason ->
                Events.heldForReview(
                    tx, listId, header.workflowId(), header.collectionDate(), reason));
  }
}
