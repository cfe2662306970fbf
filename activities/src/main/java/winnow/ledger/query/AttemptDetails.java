package winnow.ledger.query;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.LookupRow;
import winnow.provider.Reply;
import winnow.workflows.format.Text;

/** An attempt's whole record. There is no request if none was written, or after a purge. */
public record AttemptDetails(
    String workflowId,
    AttemptRow row,
    @Nullable ByteString request,
    List<SendResult> replies,
    @Nullable LookupResult lookups) {
  /**
   * What came of its look-ups.
   *
   * @param why what the last one came to
   * @param pages those of the newest one that got them all
   */
  public record LookupResult(int count, Instant lastAt, String why, List<Reply> pages) {}

  /** What came of one send. */
  public record SendResult(int send, Instant at, String why, @Nullable Reply reply) {}

  public static Optional<AttemptDetails> find(Ledger ledger, String attemptId) {
    return ledger.snapshot(
        tx -> AttemptRow.find(tx, Text.line(attemptId, 36)).map(attempt -> of(tx, attempt)));
  }

  private static AttemptDetails of(Tx tx, AttemptRow attempt) {
    return new AttemptDetails(
        BatchRow.of(tx, attempt).workflowId(),
        attempt,
        attempt.request(tx).orElse(null),
        tx.list(
            "SELECT * FROM reply WHERE attempt_id = ? ORDER BY send",
            row ->
                new SendResult(
                    row.integer("send"), row.time("received_at"), row.text("why"), row.reply()),
            attempt.id()),
        lookups(tx, attempt));
  }

  private static @Nullable LookupResult lookups(Tx tx, AttemptRow attempt) {
    LookupRow row = LookupRow.of(tx, attempt);
    return row.answeredAt() == null
        ? null
        : new LookupResult(
            row.made(), row.answeredAt(), requireNonNull(row.why()), LookupRow.pages(tx, attempt));
  }
}
