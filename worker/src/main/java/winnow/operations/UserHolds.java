package winnow.operations;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Unblocked;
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
    String problem = rules.idProblem(id);
    if (problem != null) {
      throw new BadInputException(
          "\"" + Text.line(id, 256) + "\" was not put on hold: " + problem + ".");
    }
    return id
        + (new Holds(ledger).hold(UserId.of(id), act)
            ? " is on hold. A call in flight is not stopped."
            : " was on hold already.");
  }

  public String release(String typed, Act act) {
    String id = new Searches(ledger).idMeantBy(typed);
    Holds.Released released = new Holds(ledger).release(List.of(UserId.of(id)), act);
    return Text.line(id, 256)
        + (released.users() > 0
            ? " is released. Entries that were skipped meanwhile stay skipped."
                + released.unblocked().advice()
            : " was not on hold.");
  }

  public String hold(Feed entries, Act act) {
    AtomicLong changed = new AtomicLong();
    inChunks(entries, users -> changed.addAndGet(new Holds(ledger).hold(users, act)));
    return "Put on hold: "
        + Text.count(changed.get(), "user")
        + ". Any others were on hold already. A call in flight is not stopped.";
  }

  public String release(Feed entries, Act act) {
    AtomicReference<Holds.Released> all =
        new AtomicReference<>(new Holds.Released(0, Unblocked.NONE));
    inChunks(
        entries,
        users -> all.accumulateAndGet(new Holds(ledger).release(users, act), Holds.Released::plus));
    Holds.Released released = requireNonNull(all.get());
    return "Released: "
        + Text.count(released.users(), "user")
        + ". Any others were not on hold. Entries that were skipped meanwhile stay skipped."
        + released.unblocked().advice();
  }

  /**
   * In short transactions, so that calls go on beside a long file. Repeating a file is harmless.
   */
  private static void inChunks(Feed entries, Consumer<List<UserId>> change) {
    entries.inChunks(
        USERS_AT_ONCE,
        some ->
            change.accept(
                some.stream()
                    .map(entry -> new UserId(entry.isObject() ? entry.path("user_id") : entry))
                    .toList()));
  }
}
