package winnow.ledger.retention;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import winnow.ledger.bank.BankPurge;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.PurgedTries;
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
    ledger.change(
        tx -> {
          refuseIfUnsafe(tx);
          tx.update(
              "UPDATE control SET purged_before = ? WHERE COALESCE(purged_before, '') < ?",
              before,
              before);
          act.about("before " + before).record(tx, "purge");
        });
    new Shortfalls(ledger)
        .tidy(); // With its entry gone, a shortfall can no longer be seen to have ended.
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
    for (int at = 0; at < plan.events().size(); at += EVENTS_AT_ONCE) {
      List<PurgePlan.Event> some =
          plan.events().subList(at, Math.min(at + EVENTS_AT_ONCE, plan.events().size()));
      ledger.changeThenSleep(
          tx ->
              tx.each(
                  "DELETE FROM event WHERE id = ? AND target = ?",
                  some,
                  event -> Tx.args(event.id(), event.target())));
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
    RetryPlans.followingAFailureBefore(tx, before)
        .ifPresent(
            plan -> {
              throw new RefusedException(
                  "an entry from before "
                      + before
                      + " has a planned retry, on "
                      + plan.retryOn()
                      + ". Purge an earlier date, or wait until that is sent.");
            });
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
          open.get(0).workflowId()
              + " of "
              + open.get(0).collectionDate()
              + " has open entries. `winnow status` shows all that must be decided or cancelled first.");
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
    for (RecordedAct act :
        ledger.read(
            tx ->
                tx.list(
                    "SELECT * FROM act WHERE collection_date < ? AND note IS NOT NULL AND user_key IS NULL",
                    RecordedAct::of,
                    before))) {
      String note =
          ledger.read(
              tx ->
                  IdRedactor.blank(
                      requireNonNull(act.note()),
                      word ->
                          tx.count(
                                  "SELECT COUNT(*) FROM entry e WHERE collection_date || user_key = ? AND (SELECT purged_at FROM list WHERE id = e.list_id) IS NOT NULL",
                                  act.date() + word)
                              > 0));
      if (!note.equals(act.note())) {
        ledger.changeThenSleep(
            tx -> tx.update("UPDATE act SET note = ? WHERE id = ?", note, act.id()));
      }
    }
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
    String batches = " WHERE list_id = ? AND batch BETWEEN ? AND ?";
    for (int first = 1; first <= list.batches(); first += batchesAtOnce) {
      int from = first;
      Object[] args = {list.id(), first, first + batchesAtOnce - 1};
      ledger.changeThenSleep(
          tx -> {
            for (String table : List.of("request", "reply", "lookup", "lookup_page")) {
              tx.update(
                  "DELETE FROM "
                      + table
                      + " WHERE attempt_id IN (SELECT id FROM attempt"
                      + batches
                      + ")",
                  args);
            }
            for (int batch = from;
                batch < from + batchesAtOnce && batch <= list.batches();
                batch++) {
              PurgedTries.keep(tx, list.id(), batch);
            }
            BankPurge.forgetBatches(tx, list.id(), from, from + batchesAtOnce - 1);
            // Rows of shortfall stay: they name nobody, and a purge must not hide a shortfall.
            tx.update("DELETE FROM entry" + batches, args);
          });
    }
  }
}
