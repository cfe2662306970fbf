package winnow.ledger.again;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;

/** One list charges a user only once, unless all the user's entries have references. */
final class TakenOfUser {
  private record Taken(Entry entry, LocalDate due) {}

  private @Nullable Taken first;

  /** Returns whether the entry may go on the list. Those of one user must come together. */
  boolean add(Entry entry, LocalDate due, boolean hasNewDueDate) {
    if (first == null || !first.entry().userKey().equals(entry.userKey())) {
      first = new Taken(entry, due);
      return true;
    }
    // Twins that give one debt two amounts are both taken, and the new list makes both invalid.
    // With a new due date, a person has said that they are other debts.
    return !entry.isTwinOf(first.entry())
        || (!hasNewDueDate
            && due.equals(first.due())
            && !entry.moneyKey().equals(first.entry().moneyKey()));
  }
}
