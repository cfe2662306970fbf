package winnow.operations;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Holds;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

/** Stops charging one user, and starts again. Each method says what it did. */
public record UserHolds(Ledger ledger, EntryRules rules) {
  private static final int USERS_AT_ONCE = 1000;

  public String hold(String typed, Act act) {
    String id = new Searches(ledger).idMeantBy(typed);
    // A hold on a mistyped ID would hold nobody, and look as if it did.
    String problem = rules.check(0, UserId.of(id).json()).problem();
    if (problem != null) {
      throw new BadRequestException(
          "\"" + Text.line(id, 256) + "\" was not put on hold: " + problem + ".");
    }
    return id
        + (new Holds(ledger).hold(UserId.of(id), act)
            ? " is on hold. A call in flight is not stopped."
            : " was on hold already.");
  }

  public String release(String typed, Act act) {
    String id = new Searches(ledger).idMeantBy(typed);
    return Text.line(id, 256)
        + (new Holds(ledger).release(UserId.of(id), act)
            ? " is released. Entries that were skipped meanwhile stay skipped."
            : " was not on hold.");
  }

  public String hold(Feed entries, Act act) {
    return "Put on hold: "
        + Text.count(inChunks(entries, users -> new Holds(ledger).hold(users, act)), "user")
        + ". Any others were on hold already. A call in flight is not stopped.";
  }

  public String release(Feed entries, Act act) {
    return "Released: "
        + Text.count(inChunks(entries, users -> new Holds(ledger).release(users, act)), "user")
        + ". Any others were not on hold. Entries that were skipped meanwhile stay skipped.";
  }

  /**
   * In short transactions, so that calls go on beside a long file. Repeating a file is harmless.
   */
  private long inChunks(Feed entries, ToIntFunction<List<UserId>> change) {
    List<UserId> users = new ArrayList<>();
    AtomicLong changed = new AtomicLong();
    entries.forEach(
        entry -> {
          users.add(new UserId(entry.isObject() ? entry.path("user_id") : entry));
          if (users.size() == USERS_AT_ONCE) {
            changed.addAndGet(change.applyAsInt(users));
            users.clear();
          }
        });
    return changed.addAndGet(change.applyAsInt(users));
  }
}
