package winnow.ledger.operator;

import java.util.List;
import java.util.function.BiFunction;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;

/**
 * Stops charging users until they are released. Each user's hold and release is an act on record.
 */
public record Holds(Ledger ledger) {
  /** Returns false if the user was on hold already. */
  public boolean hold(UserId user, Act act) {
    return hold(List.of(user), act) > 0;
  }

  /** Returns false if the user was not on hold. */
  public boolean release(UserId user, Act act) {
    return release(List.of(user), act) > 0;
  }

  /** In one transaction. Returns how many were not on hold before. */
  public int hold(List<UserId> users, Act act) {
    return forEach(
        users,
        act,
        "hold",
        (tx, key) ->
            tx.update(
                "INSERT INTO user_hold VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                key,
                act.by(),
                tx.now()));
  }

  /** In one transaction. Returns how many were on hold before. */
  public int release(List<UserId> users, Act act) {
    return forEach(
        users,
        act,
        "release",
        (tx, key) -> tx.update("DELETE FROM user_hold WHERE user_key = ?", key));
  }

  private int forEach(
      List<UserId> users, Act act, String action, BiFunction<Tx, String, Integer> change) {
    return ledger.write(
        tx -> {
          int changed = 0;
          for (UserId user : users) {
            if (change.apply(tx, user.key()) > 0) {
              act.record(tx, action, null, null, user.key(), tx.calendar().dateOf(tx.now()));
              changed++;
            }
          }
          return changed;
        });
  }
}
