package winnow.ledger.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Unblocked;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;

/**
 * Stops charging users until they are released. Each user's hold and release is an act on record.
 */
public record Holds(Ledger ledger) {
  /** How many users were on hold before, and what was skipped meanwhile. */
  public record Released(long users, Unblocked unblocked) {
    public Released plus(Released other) {
      return new Released(users + other.users, unblocked.plus(other.unblocked));
    }
  }

  /** Returns false if the user was on hold already. */
  public boolean hold(UserId user, Act act) {
    return hold(List.of(user), act) > 0;
  }

  /** In one transaction. Returns how many were not on hold before. */
  public int hold(List<UserId> users, Act act) {
    String sql = "INSERT INTO user_hold VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    return ledger
        .write(tx -> change(tx, users, act, "hold", key -> tx.update(sql, key, act.by(), tx.now())))
        .size();
  }

  /** In one transaction. */
  public Released release(List<UserId> users, Act act) {
    String sql = "DELETE FROM user_hold WHERE user_key = ?";
    return ledger.write(
        tx -> {
          List<String> released = change(tx, users, act, "release", key -> tx.update(sql, key));
          return new Released(released.size(), Unblocked.afterRelease(tx, released));
        });
  }

  /** Returns the keys of the users for whom {@code change} changed a row. */
  private static List<String> change(
      Tx tx, List<UserId> users, Act act, String action, ToIntFunction<String> change) {
    List<String> changed = new ArrayList<>();
    for (UserId user : users) {
      if (change.applyAsInt(user.key()) > 0) {
        act.record(tx, action, null, null, user.key(), tx.today());
        changed.add(user.key());
      }
    }
    return changed;
  }
}
