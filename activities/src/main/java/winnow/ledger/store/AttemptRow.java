package winnow.ledger.store;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.Call;

/**
 * A row of {@code attempt}.
 *
 * @param holdsUsers whether it keeps every other list from sending its users
 * @param debitTag the start of its debit IDs, if it gave any out
 * @param resultDue null unless the provider has said that it gives the result later
 * @param decided a person's decision and their name, if there was one
 */
public record AttemptRow(
    String id,
    long listId,
    int batch,
    int round,
    int entries,
    AttemptState state,
    boolean holdsUsers,
    int sends,
    Instant claimedAt,
    Instant deadline,
    @Nullable Instant resendUntil,
    @Nullable Instant keyUntil,
    @Nullable String keyScope,
    @Nullable String debitTag,
    @Nullable LocalDate valueDate,
    boolean reordered,
    @Nullable Instant resultDue,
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
                row.flag("holds_users"),
                row.integer("sends"),
                row.time("claimed_at"),
                row.time("deadline"),
                row.timeOrNull("resend_until"),
                row.timeOrNull("key_until"),
                row.textOrNull("key_scope"),
                row.textOrNull("debit_tag"),
                row.dateOrNull("value_date"),
                row.flag("reordered"),
                row.timeOrNull("result_due"),
                Objects.toString(row.textOrNull("why"), ""),
                row.textOrNull("decision") == null
                    ? null
                    : row.text("decision") + ", by " + row.text("decided_by")),
        args);
  }

  /** The exact bytes, unless none were written or they are purged. */
  public Optional<ByteString> request(Tx tx) {
    return tx.find(
        "SELECT body FROM request WHERE attempt_id = ?",
        row -> requireNonNull(row.bytesOrNull("body")),
        id);
  }

  /** Whether a reply for a call with this deadline can no longer be expected. */
  public static boolean isPastDeadline(Instant deadline, Instant now) {
    return now.isAfter(deadline.plus(GRACE));
  }

  /** Whether the provider has ever said that it has the call, and gives the result later. */
  public boolean wasSubmitted() {
    return resultDue != null;
  }

  /** Whether its time is up: no reply or result came in time, or it was not resent in time. */
  public boolean hasLapsed(Instant now) {
    return (state == AttemptState.CALLING && isPastDeadline(deadline, now))
        || (state == AttemptState.RESENDING && !isInTimeToResend(now))
        || (state == AttemptState.SUBMITTED && now.isAfter(requireNonNull(resultDue)));
  }

  /** While this holds, a resend may yet charge what the provider now says is not charged. */
  public boolean isInTimeToResend(Instant now) {
    return !wasSubmitted() && resendUntil != null && !now.isAfter(resendUntil);
  }

  /**
   * The day on which a charge counts: that of the call's end, or its value date if that is later.
   * It is never before the day of the claim, even on a worker whose clock was set back.
   */
  public LocalDate chargeDay(BusinessCalendar calendar, Instant endedAt) {
    LocalDate day = calendar.dateOf(Collections.max(List.of(endedAt, claimedAt)));
    return valueDate != null && valueDate.isAfter(day) ? valueDate : day;
  }

  public Call call() {
    return new Call(id, round, entries, claimedAt.truncatedTo(ChronoUnit.MILLIS));
  }
}
