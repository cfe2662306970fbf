package winnow.ledger.store;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Policy;
import winnow.ledger.db.Tx;
import winnow.provider.Verdict;
import winnow.workflows.activity.Call;

/** A row of {@code attempt}. */
public record AttemptRow(
    String id,
    long listId,
    int batch,
    int round,
    int entries,
    AttemptState state,
    int sends,
    Instant claimedAt,
    Instant deadline,
    @Nullable Instant resendUntil,
    @Nullable Instant keyUntil,
    @Nullable String keyScope,
    String why,
    @Nullable String decided) {

  /** Time for a sender whose call ended at its deadline to store the reply. */
  public static final Duration GRACE = Duration.ofSeconds(3);

  public static Optional<AttemptRow> find(Tx tx, String id) {
    return where(tx, "id = ?", id).stream().findAny();
  }

  public static List<AttemptRow> where(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT * FROM attempt WHERE " + condition,
        row ->
            new AttemptRow(
                row.text("id"),
                row.number("list_id"),
                row.integer("batch"),
                row.integer("round"),
                row.integer("entries"),
                row.word("state", AttemptState.class),
                row.integer("sends"),
                row.time("claimed_at"),
                row.time("deadline"),
                row.timeOrNull("resend_until"),
                row.timeOrNull("key_until"),
                row.textOrNull("key_scope"),
                Objects.toString(row.textOrNull("why"), ""),
                row.textOrNull("decision") == null
                    ? null
                    : row.text("decision") + ", by " + row.text("decided_by")),
        args);
  }

  /** The batch's next attempt, which holds its pending entries from now on. */
  public static AttemptRow insert(Tx tx, BatchRow batch, String id, int entries) {
    Policy policy = tx.policy();
    Instant resendUntil = null;
    Instant keyUntil = null;
    Policy.Resending resending = policy.resending();
    if (resending != null) {
      keyUntil = tx.now().plus(resending.window());
      // The last resend still needs time to arrive while the provider knows the key.
      Duration margin = Collections.min(List.of(policy.timeout(), resending.window().dividedBy(2)));
      resendUntil =
          Collections.min(List.of(keyUntil.minus(margin), tx.now().plus(policy.giveUpAfter())));
    }
    AttemptRow attempt =
        new AttemptRow(
            id,
            batch.listId(),
            batch.number(),
            batch.round() + 1,
            entries,
            AttemptState.CALLING,
            1,
            tx.now(),
            tx.now().plus(policy.timeout()),
            resendUntil,
            keyUntil,
            resending == null ? null : resending.scope(),
            "",
            null);
    tx.update(
        "INSERT INTO attempt (id, list_id, batch, round, entries, state, sends, claimed_at, deadline, resend_until, key_until, key_scope)"
            + " VALUES (?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?)",
        id,
        attempt.listId,
        attempt.batch,
        attempt.round,
        entries,
        attempt.state,
        attempt.claimedAt,
        attempt.deadline,
        resendUntil,
        keyUntil,
        attempt.keyScope);
    batch.set(tx, "round = ?, not_before = NULL", attempt.round);
    return attempt;
  }

  /** The exact bytes, unless none were written or they are purged. */
  public Optional<ByteString> request(Tx tx) {
    return tx.find(
        "SELECT body FROM request WHERE attempt_id = ?",
        row -> requireNonNull(row.bytesOrNull("body")),
        id);
  }

  void move(Tx tx, AttemptState next, Verdict verdict) {
    tx.update(
        "UPDATE attempt SET state = ?, verdict = ?, why = ? WHERE id = ?",
        next,
        verdict.word(),
        verdict.why(),
        id);
  }

  /** Whether time alone has moved it on: no reply by the deadline, or no resend in time. */
  public boolean hasLapsed(Instant now) {
    return (state == AttemptState.CALLING && now.isAfter(deadline.plus(GRACE)))
        || (state == AttemptState.RESENDING && !isInTimeToResend(now));
  }

  /** While this holds, what a person learns from the provider may be overtaken by a resend. */
  public boolean isInTimeToResend(Instant now) {
    return resendUntil != null && !now.isAfter(resendUntil);
  }

  public Call call() {
    return new Call(id, round, entries, claimedAt.truncatedTo(ChronoUnit.MILLIS));
  }
}
