package winnow.ledger.sending;

import java.util.HashMap;
import java.util.Map;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.workflows.activity.BatchRef;

/** Reads the holds that apply to a batch. */
final class UsersOnHold {
  /** The user of each pending entry that is on hold, with who set the hold. */
  static Map<String, String> in(Tx tx, BatchRow batch) {
    Map<String, String> holds = new HashMap<>();
    if (exist(tx)) {
      // The subquery runs for each entry, which is quicker than a set of all the batch's users.
      tx.forEach(
          "SELECT user_key, held_by FROM (SELECT user_key, (SELECT held_by FROM user_hold h WHERE h.user_key = e.user_key) AS held_by"
              + " FROM entry e WHERE list_id = ? AND batch = ? AND outcome = 'pending') pending WHERE held_by IS NOT NULL",
          row -> Map.entry(row.text("user_key"), row.text("held_by")),
          hold -> holds.put(hold.getKey(), hold.getValue()),
          batch.listId(),
          batch.number());
    }
    return holds;
  }

  static boolean areIn(Tx tx, BatchRef ref) {
    return exist(tx)
        && BatchRow.find(tx, ref).filter(batch -> !in(tx, batch).isEmpty()).isPresent();
  }

  private static boolean exist(Tx tx) {
    return tx.exists("SELECT 1 FROM user_hold");
  }

  private UsersOnHold() {}
}
