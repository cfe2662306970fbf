package winnow.ledger.operator;

import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;

/** Keeps single users out of every later claim. */
public record Holds(Ledger ledger) {
  /** Returns false if the user was on hold already. */
  public boolean hold(UserId user, Act act) {
    return ledger.write(
        tx ->
            recordIf(
                tx.update(
                    "INSERT INTO hold VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                    user.key(),
                    act.by(),
                    tx.now()),
                tx,
                act,
                "hold",
                user));
  }

  /** Returns false if the user was not on hold. */
  public boolean release(UserId user, Act act) {
    return ledger.write(
        tx ->
            recordIf(
                tx.update("DELETE FROM hold WHERE user_key = ?", user.key()),
                tx,
                act,
                "release",
                user));
  }

  private static boolean recordIf(int changed, Tx tx, Act act, String action, UserId user) {
    if (changed > 0) {
      act.record(tx, action, null, null, user.key(), tx.calendar().dateOf(tx.now()));
    }
    return changed > 0;
  }
}
