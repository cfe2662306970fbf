package winnow.ledger.retention;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.List;
import winnow.ledger.bank.BankPurge;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.PurgedTries;
import winnow.ledger.debt.RetryPlan;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.intake.ListDraft;
import winnow.ledger.query.IdRedactor;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.Act;
import winnow.ledger.store.BatchRow;

/**
 * Removes the personal data of lists that finished before a date. Each step is a short transaction
 * that looks up what is left to do. So a purge can run beside a worker, and the next purge finishes
 * one that was killed.
 *
 * <p>Promise 1 still holds afterwards. Only charges before the date are forgotten, no entry dated
 * before it is open, and the ledger refuses any new list with such a date.
 */
public final class Purge {
  private static final int ENTRIES_AT_ONCE = 5000;
  private static final int EVENTS_AT_ONCE = 50;

  private final Ledger ledger;
  private final LocalDate before;

  public Purge(Ledger ledger, LocalDate before) {
    this.ledger = ledger;
    this.before = before;
  }

  /** The purge would break promise 1, and nothing was changed. */
  public static final class RefusedException extends RuntimeException {
    private RefusedException(String why) {
      super("Nothing was purged: " + why);
    }
  }

  /**
   * What a purge removes, and what it leaves.
   *
   * @param drafts lists that were never stored whole
   * @param events events that were delivered
   * @param listsKept dated before the date, but finished or charged since, contradicted, or still
   *     looked up
   * @param eventsKept of purged lists, but not delivered yet
   */
  public record Scope(
      long lists, long entries, long drafts, long events, long listsKept, long eventsKept) {}

  /** What {@link #run} would do now. It changes nothing. */
  public Scope preview() {
    return ledger.snapshot(
        tx -> {
          refuseIfUnsafe(tx);
          return PurgePlan.before(tx, before).scope();
        });
  }

  public Scope run(Act act) {
    String noteDate = "UPDATE control SET purged_before = ? WHERE COALESCE(purged_before, '') < ?";
    ledger.change(
        tx -> {
          refuseIfUnsafe(tx);
          tx.update(noteDate, before, before);
          act.about("before " + before).record(tx, "purge");
        });
    // With its entry gone, a shortfall can no longer be seen to have ended.
    new Shortfalls(ledger).tidy();

    // Lists are marked as purged first, so that no export takes a half-deleted list as complete.
    for (PurgePlan.OldList list : plan().lists()) {
      ledger.changeThenSleep(tx -> PurgePlan.mark(tx, list, before));
    }
    PurgePlan plan = plan();
    // This needs the entries, to know which words of a note are user IDs.
    removeUsersFromActs();
    plan.lists().forEach(this::deleteEntries);
    BankPurge.forgetLines(
        ledger, before.atStartOfDay(ledger.policy().calendar().zone()).toInstant());
    plan.drafts().forEach(id -> ListDraft.discard(ledger, id));
    String deleteEvent = "DELETE FROM event WHERE id = ? AND target = ?";
    for (List<PurgePlan.Event> some : Lists.partition(plan.events(), EVENTS_AT_ONCE)) {
      ledger.changeThenSleep(
          tx -> tx.each(deleteEvent, some, event -> Tx.args(event.id(), event.target())));
    }

    return plan.scope();
  }

  private PurgePlan plan() {
    return ledger.snapshot(tx -> PurgePlan.before(tx, before));
  }

  private void refuseIfUnsafe(Tx tx) {
    LocalDate today = tx.today();
    if (before.isAfter(today)) {
      throw new RefusedException(
          before + " is still to come. The latest date allowed is today, " + today + ".");
    }
    RetryPlan retry = RetryPlans.followingAFailureBefore(tx, before).orElse(null);
    if (retry != null) {
      throw new RefusedException(
          "an entry from before %s has a planned retry, on %s. Purge an earlier date, or wait until that is sent."
              .formatted(before, retry.retryOn()));
    }
    List<BatchRow> open =
        BatchRow.where(
            tx,
            BatchRow.OPEN
                + " AND open > 0 AND (collection_date < ?"
                // A holiday that was added later can give one due date two collection dates.
                + " OR due_date IN (SELECT due_date FROM stored_list WHERE collection_date < ?)) LIMIT 1",
            before,
            before);
    if (!open.isEmpty()) {
      throw new RefusedException(
          "%s of %s has open entries. `winnow status` shows all that must be decided or cancelled first."
              .formatted(open.get(0).workflowId(), open.get(0).collectionDate()));
    }
  }

  /**
   * Removes user IDs from recorded acts, unless the user is still on hold. The rest of an act
   * stays.
   */
  private void removeUsersFromActs() {
    ledger.changeThenSleep(
        tx ->
            tx.update(
                "UPDATE act SET user_key = NULL, note = NULL WHERE collection_date < ? AND user_key IS NOT NULL"
                    + " AND NOT EXISTS (SELECT 1 FROM user_hold WHERE user_hold.user_key = act.user_key)",
                before));
    String withNotes =
        "SELECT * FROM act WHERE collection_date < ? AND note IS NOT NULL AND user_key IS NULL";
    for (RecordedAct act : ledger.read(tx -> tx.list(withNotes, RecordedAct::of, before))) {
      String note = ledger.read(tx -> withoutPurgedUsers(tx, act));
      if (!note.equals(act.note())) {
        ledger.changeThenSleep(
            tx -> tx.update("UPDATE act SET note = ? WHERE id = ?", note, act.id()));
      }
    }
  }

  private static String withoutPurgedUsers(Tx tx, RecordedAct act) {
    String purged =
        "SELECT COUNT(*) FROM entry e WHERE collection_date || user_key = ? AND (SELECT purged_at FROM list WHERE id = e.list_id) IS NOT NULL";
    return IdRedactor.blank(
        requireNonNull(act.note()), word -> tx.count(purged, act.date() + word) > 0);
  }

  /**
   * Attempts name no user and are kept, since a starting worker checks running workflows against
   * them.
   */
  private void deleteEntries(PurgePlan.OldList list) {
    if (ledger.read(tx -> tx.count("SELECT COUNT(purged_at) FROM list WHERE id = ?", list.id()))
        == 0) {
      return; // A contradiction kept it from being marked. The next purge takes it.
    }
    int batchesAtOnce = Math.max(1, ENTRIES_AT_ONCE / Math.max(1, list.largestBatch()));
    for (int batch = 1; batch <= list.batches(); batch += batchesAtOnce) {
      int first = batch;
      int last = Math.min(batch + batchesAtOnce - 1, list.batches());
      ledger.changeThenSleep(tx -> deleteBatches(tx, list.id(), first, last));
    }
  }

  private static void deleteBatches(Tx tx, long listId, int first, int last) {
    String batches = " WHERE list_id = ? AND batch BETWEEN ? AND ?";
    String ofAttempts = " WHERE attempt_id IN (SELECT id FROM attempt" + batches + ")";
    for (String table : List.of("request", "reply", "lookup", "lookup_page")) {
      tx.update("DELETE FROM " + table + ofAttempts, listId, first, last);
    }
    for (int batch = first; batch <= last; batch++) {
      PurgedTries.keep(tx, listId, batch);
    }
    BankPurge.forgetBatches(tx, listId, first, last);
    // Rows of shortfall stay: they name nobody, and a purge must not hide a shortfall.
    tx.update("DELETE FROM entry" + batches, listId, first, last);
  }
}
