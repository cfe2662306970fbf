package winnow.ledger.store;

import static java.util.Objects.requireNonNull;

import java.util.List;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.workflows.format.LowercaseEnum;

/** Why a skip may have cost money, and the entry that it was skipped for. */
public record RiskySkip(Kind kind, EntryKey skippedFor) {
  /** For a skip whose reason is an entry that a purge has removed. No list has the ID 0. */
  public static final RiskySkip FOR_A_PURGED_ENTRY =
      new RiskySkip(Kind.OTHER_DEBT, new EntryKey(0, 0, 0));

  /** As in the table {@code risky_skip}. */
  public enum Kind implements LowercaseEnum {
    /** The two entries are not plainly the same debt. */
    OTHER_DEBT,
    /** They are the same debt, but the other was only in a call or a doubt. */
    UNCONFIRMED
  }

  /** Stores the risks of those closings that have one. */
  public static void record(Tx tx, long listId, int batch, List<Closing> closings) {
    tx.each(
        "INSERT INTO risky_skip (list_id, batch, position, kind, for_list, for_batch, for_position) VALUES (?, ?, ?, ?, ?, ?, ?)",
        closings.stream().filter(closing -> closing.risk() != null).toList(),
        closing -> {
          RiskySkip risk = requireNonNull(closing.risk());
          EntryKey other = risk.skippedFor();
          return Tx.args(
              listId,
              batch,
              closing.position(),
              risk.kind(),
              other.listId(),
              other.batch(),
              other.position());
        });
  }
}
