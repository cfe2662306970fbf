package winnow.ledger.store;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Backoff;
import winnow.ledger.db.Tx;
import winnow.provider.Reply;
import winnow.provider.Verdict;

/**
 * A row of {@code lookup}: how far the look-ups of one attempt have come.
 *
 * @param made how many have begun
 * @param nextAt null if the first is due at once
 * @param afterSubmittedReply whether the call's own reply said that the result comes later
 * @param ended whether no more are made: one gave the result, or the call cannot be looked up
 * @param why what came of the last one, in Winnow's own words
 * @param failed whether the last one could not be made or read
 */
public record LookupRow(
    int made,
    @Nullable Instant nextAt,
    boolean afterSubmittedReply,
    boolean ended,
    @Nullable Instant answeredAt,
    @Nullable String why,
    boolean failed) {
  /**
   * The longest leaves time for the task queue, so that a look-up comes at least every 5 minutes.
   */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(270);

  private static final Backoff PAUSES = new Backoff(Duration.ofSeconds(1), LONGEST_PAUSE);

  /**
   * Submitted calls share ten look-ups a second. More would leave no time for the calls to come.
   */
  private static final Duration PAUSE_FOR_EACH_SUBMITTED = Duration.ofMillis(100);

  /** Over {@code attempt a}: a doubt that a person has decided, and no reply has ended. */
  public static final String DECIDED_DOUBT = "(a.decision <> 'recheck' AND a.verdict = 'unclear')";

  /** An attempt has no row until it is submitted or first looked up. */
  public static LookupRow of(Tx tx, AttemptRow attempt) {
    return tx.find(
            "SELECT * FROM lookup WHERE attempt_id = ?",
            row ->
                new LookupRow(
                    row.integer("made"),
                    row.timeOrNull("next_at"),
                    row.flag("after_submitted_reply"),
                    row.flag("ended"),
                    row.timeOrNull("answered_at"),
                    row.textOrNull("why"),
                    row.flag("failed")),
            attempt.id())
        .orElse(new LookupRow(0, null, false, false, null, null, false));
  }

  /** Whether a look-up has said what came of the call. */
  public boolean hasResult() {
    return ended && !failed;
  }

  public static boolean isDecidedDoubt(Tx tx, AttemptRow attempt) {
    return tx.exists("SELECT 1 FROM attempt a WHERE a.id = ? AND " + DECIDED_DOUBT, attempt.id());
  }

  /** The time between the last look-up and the next. */
  public Duration pause(Tx tx) {
    long submitted =
        tx.count(
            "SELECT COUNT(*) FROM (SELECT 1 FROM attempt WHERE state = 'submitted' LIMIT ?) AS counted",
            LONGEST_PAUSE.dividedBy(PAUSE_FOR_EACH_SUBMITTED));
    return Collections.max(
        List.of(PAUSES.after(made), PAUSE_FOR_EACH_SUBMITTED.multipliedBy(submitted)));
  }

  /** The call's own reply says that the result comes later, so its look-ups start again. */
  public static void startAfterSubmittedReply(Tx tx, AttemptRow attempt, Duration retryAfter) {
    Instant due = tx.now().plus(Collections.max(List.of(PAUSES.first(), retryAfter)));
    set(
        tx,
        attempt,
        "after_submitted_reply = TRUE, ended = FALSE, made = 0, next_at = ?, due_since = ?",
        due,
        due);
  }

  /** Lets the look-ups that have ended go on, since their result is now read in another way. */
  public static void reopen(Tx tx, AttemptRow attempt) {
    set(tx, attempt, "ended = FALSE, next_at = ?, due_since = ?", tx.now(), tx.now());
  }

  /** No other look-up of this attempt begins before {@code reservedUntil}, unless this one ends. */
  public static void begin(Tx tx, AttemptRow attempt, Instant reservedUntil, Duration giveUpAfter) {
    set(
        tx,
        attempt,
        "made = made + 1, next_at = ?, give_up_after = ?",
        reservedUntil,
        giveUpAfter.toMillis());
  }

  public static void answered(Tx tx, AttemptRow attempt, Verdict verdict, Instant nextAt) {
    set(
        tx,
        attempt,
        "answered_at = ?, why = ?, failed = ?, next_at = ?",
        tx.now(),
        verdict.why(),
        verdict.kind() == Verdict.Kind.UNCLEAR,
        nextAt);
    if (verdict.kind() != Verdict.Kind.UNCLEAR) {
      set(tx, attempt, "due_since = ?", nextAt);
    }
  }

  public static void end(Tx tx, AttemptRow attempt) {
    set(tx, attempt, "ended = TRUE");
  }

  /**
   * The pages of the newest look-up that got them all. Empty if there is none, or after a purge.
   */
  public static List<Reply> pages(Tx tx, AttemptRow attempt) {
    return tx.list(
        "SELECT status, body FROM lookup_page WHERE attempt_id = ? ORDER BY number",
        row -> requireNonNull(row.reply()),
        attempt.id());
  }

  /** How often the call had been sent when the stored pages were asked for. */
  public static int sendsBeforePages(Tx tx, AttemptRow attempt) {
    return (int) tx.count("SELECT MAX(sends) FROM lookup_page WHERE attempt_id = ?", attempt.id());
  }

  public static void replacePages(Tx tx, AttemptRow attempt, int sends, List<Reply> pages) {
    tx.update("DELETE FROM lookup_page WHERE attempt_id = ?", attempt.id());
    tx.each(
        "INSERT INTO lookup_page (attempt_id, number, sends, status, body) VALUES (?, ?, ?, ?, ?)",
        IntStream.range(0, pages.size()).boxed().toList(),
        index ->
            Tx.args(
                attempt.id(),
                index + 1,
                sends,
                pages.get(index).status(),
                pages.get(index).body()));
  }

  private static void set(Tx tx, AttemptRow attempt, String assignments, Object... values) {
    tx.update("INSERT INTO lookup (attempt_id) VALUES (?) ON CONFLICT DO NOTHING", attempt.id());
    tx.update(
        "UPDATE lookup SET " + assignments + " WHERE attempt_id = ?",
        Stream.concat(Stream.of(values), Stream.of(attempt.id())).toArray());
  }
}
