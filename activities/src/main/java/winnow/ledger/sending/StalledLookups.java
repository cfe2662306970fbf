package winnow.ledger.sending;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;

/**
 * The submitted calls whose look-ups have been held up, or have failed, for an hour. Doubts are not
 * counted: a look-up of a call that never arrived finds nothing, and that is no fault.
 *
 * @param since when the first of those look-ups was due
 * @param attemptId the call that has waited longest
 * @param lastFailure why that call's last look-up failed, if it did
 * @param heldUntil until when the provider has asked for no look-ups, if it has
 */
public record StalledLookups(
    int calls,
    Instant since,
    String attemptId,
    @Nullable String lastFailure,
    @Nullable Instant heldUntil) {
  private static final Duration PATIENCE = Duration.ofHours(1);

  /** A wait that the provider has asked for counts at once, since its length is known. */
  public static Optional<StalledLookups> find(Tx tx) {
    Instant allowed = Collections.max(List.of(tx.now(), LookupSchedule.allWaitUntil(tx)));
    Instant heldUntil = allowed.isAfter(tx.now()) ? allowed : null;
    return tx.find(
        """
        SELECT a.id, k.due_since, CASE WHEN k.failed THEN k.why END AS failure, COUNT(*) OVER () AS calls
        FROM attempt a JOIN lookup k ON k.attempt_id = a.id
        WHERE a.state = 'submitted' AND k.due_since <= ?
        ORDER BY k.due_since, a.id LIMIT 1""",
        row ->
            new StalledLookups(
                row.integer("calls"),
                row.time("due_since"),
                row.text("id"),
                row.textOrNull("failure"),
                heldUntil),
        allowed.minus(PATIENCE));
  }
}
