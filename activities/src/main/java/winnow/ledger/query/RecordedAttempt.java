package winnow.ledger.query;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptState;

/** An attempt without its request and replies, so it names no user. */
public record RecordedAttempt(
    String id,
    int round,
    int entries,
    Instant claimedAt,
    AttemptState state,
    @Nullable String verdict,
    @Nullable String why,
    @Nullable String decision,
    @Nullable String decidedBy,
    @Nullable Instant decidedAt) {

  /** A batch's attempts, up to a round. */
  public static List<RecordedAttempt> of(Tx tx, long listId, int batch, int lastRound) {
    return tx.list(
        "SELECT * FROM attempt WHERE list_id = ? AND batch = ? AND round <= ? ORDER BY round",
        row ->
            new RecordedAttempt(
                row.text("id"),
                row.integer("round"),
                row.integer("entries"),
                row.time("claimed_at"),
                row.word("state", AttemptState.class),
                row.textOrNull("verdict"),
                row.textOrNull("why"),
                row.textOrNull("decision"),
                row.textOrNull("decided_by"),
                row.timeOrNull("decided_at")),
        listId,
        batch,
        lastRound);
  }
}
