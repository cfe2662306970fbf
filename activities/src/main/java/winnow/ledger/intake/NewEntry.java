package winnow.ledger.intake;

import com.google.common.collect.ObjectArrays;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;

/**
 * An entry on its way into the ledger, with the outcome that it starts with.
 *
 * @param repeats for a repeat that is not plainly the same debt, the entry that it repeats. Its
 *     list's ID is 0, since the list has none yet.
 */
public record NewEntry(
    Entry entry,
    @Nullable Lineage lineage,
    Outcome outcome,
    @Nullable String reason,
    @Nullable EntryKey repeats) {
  static NewEntry of(Entry entry, @Nullable Lineage lineage, @Nullable String problem) {
    return new NewEntry(
        entry, lineage, problem == null ? Outcome.PENDING : Outcome.INVALID, problem, null);
  }

  /**
   * The values of {@link Entries#COLUMNS}, then {@code more}, and then those of its lineage if it
   * is a copy. A list has only copies, or none.
   */
  @Nullable Object[] columns(@Nullable Object... more) {
    @Nullable Object[] own =
        ObjectArrays.concat(
            Tx.args(
                entry.position(),
                entry.userKey(),
                entry.userJson(),
                entry.reference(),
                entry.fields(),
                entry.amount().storedAmount(),
                entry.amount().currency()),
            more,
            Object.class);
    if (lineage == null) {
      return own;
    }
    EntryKey follows = lineage.follows();
    return ObjectArrays.concat(
        own,
        Tx.args(
            follows.listId(),
            follows.batch(),
            follows.position(),
            lineage.dueDate(),
            lineage.screenFrom(),
            lineage.tryNumber(),
            lineage.details()),
        Object.class);
  }
}
