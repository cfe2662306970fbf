package winnow.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import okio.Utf8;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Backoff;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.outbox.EventParts;
import winnow.ledger.outbox.Subscriptions;
import winnow.workflows.format.Json;

/** Hands out the outbox's events for delivery, and records how each went. Workers share it. */
public record Deliveries(Ledger ledger) {
  /**
   * Longer than a round of deliveries can take. After it, another worker takes over from a dead
   * one.
   */
  private static final Duration LEASE = Duration.ofMinutes(1);

  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(10));

  /** A target may ask for any wait, and a mistaken one must not hold its events for years. */
  private static final Duration LONGEST_ASKED_WAIT = Duration.ofDays(1);

  private static final String GONE =
      "it answered HTTP 410 Gone, so nothing more is sent to it until a worker is restarted";

  private static final String INSERT =
      "INSERT INTO event (id, target, type, list_id, body, created_at, next_at)";

  /** {@code dueAt} is when it became due. */
  public record Delivery(String id, String target, String body, int tries, Instant dueAt) {}

  /** The next events that are due for this target, which nobody else gets meanwhile. */
  public List<Delivery> take(String target, int most) {
    String due =
        " FROM event WHERE target = ? AND next_at IS NOT NULL AND next_at <= ?"
            + " AND NOT EXISTS (SELECT 1 FROM paused_target WHERE target = ? AND (resume_at IS NULL OR resume_at > ?))";
    // Most looks find nothing, and those take no lock.
    if (!ledger.read(tx -> tx.exists("SELECT 1" + due, target, tx.now(), target, tx.now()))) {
      return List.of();
    }
    return ledger.write(
        tx -> {
          List<Delivery> taken =
              tx.list(
                  "SELECT id, body, tries, next_at" + due + " ORDER BY next_at LIMIT ?",
                  row ->
                      new Delivery(
                          row.text("id"),
                          target,
                          row.text("body"),
                          row.integer("tries"),
                          row.time("next_at")),
                  target,
                  tx.now(),
                  target,
                  tx.now(),
                  most);
          taken.forEach(delivery -> set(tx, delivery, "next_at = ?", tx.now().plus(LEASE)));
          return taken;
        });
  }

  /** Records that the target took some events, and gives back those that were not tried. */
  public void finish(List<Delivery> delivered, List<Delivery> untried) {
    if (delivered.isEmpty() && untried.isEmpty()) {
      return;
    }
    ledger.change(
        tx -> {
          delivered.forEach(delivery -> set(tx, delivery, "next_at = NULL, problem = ?", null));
          untried.forEach(delivery -> set(tx, delivery, "next_at = ?", delivery.dueAt()));
        });
  }

  /**
   * The event is tried again later, for ever.
   *
   * @param askedWait if above zero, none of the target's events is tried for that long
   */
  public void failed(Delivery delivery, String problem, Duration askedWait) {
    ledger.change(
        tx -> {
          retryLater(tx, delivery, problem);
          if (askedWait.toMillis() > 0) {
            Duration wait = Comparators.min(askedWait, LONGEST_ASKED_WAIT);
            pause(tx, delivery.target(), tx.now().plus(wait));
          }
        });
  }

  /** The target wants no more events. They are kept, and wait for {@link #tryGoneTargetsAgain}. */
  public void gone(Delivery delivery) {
    ledger.change(
        tx -> {
          retryLater(tx, delivery, "it answered HTTP 410");
          pause(tx, delivery.target(), null);
        });
  }

  /** For a worker that starts, since a person may have fixed the target or its URL. */
  public void tryGoneTargetsAgain() {
    ledger.change(tx -> tx.update("DELETE FROM paused_target WHERE resume_at IS NULL"));
  }

  /**
   * Replaces an event of over 64 KiB, which only version 0.1.0 wrote, with its parts. They have new
   * IDs, so this is only for an event that the target is known to have refused.
   */
  public void splitIfTooLong(Delivery delivery) {
    if (Utf8.size(delivery.body()) <= EventParts.MOST_BYTES) {
      return;
    }
    List<EventParts.Part> parts =
        EventParts.of(delivery.id(), (ObjectNode) Json.read(delivery.body()));
    if (parts.size() > 1) {
      ledger.change(
          tx -> {
            String whole = " FROM event WHERE id = ? AND target = ? AND next_at IS NOT NULL";
            tx.each(
                INSERT
                    + " SELECT ?, target, type, list_id, ?, created_at, created_at"
                    + whole
                    + " ON CONFLICT DO NOTHING",
                parts,
                part -> Tx.args(part.id(), part.body(), delivery.id(), delivery.target()));
            tx.update("DELETE" + whole, delivery.id(), delivery.target());
          });
    }
  }

  private static void retryLater(Tx tx, Delivery delivery, String problem) {
    set(tx, delivery, "tries = tries + 1, problem = ?", problem);
    set(tx, delivery, "next_at = ?", tx.now().plus(BACKOFF.after(delivery.tries())));
  }

  /** A target that is gone stays so, whatever answer another delivery that was under way gets. */
  private static void pause(Tx tx, String target, @Nullable Instant resumeAt) {
    tx.update(
        "INSERT INTO paused_target (target, resume_at) VALUES (?, ?) ON CONFLICT (target)"
            + " DO UPDATE SET resume_at = excluded.resume_at WHERE paused_target.resume_at IS NOT NULL",
        target,
        resumeAt);
  }

  private static void set(Tx tx, Delivery delivery, String assignment, @Nullable Object value) {
    tx.update(
        "UPDATE event SET " + assignment + " WHERE id = ? AND target = ? AND next_at IS NOT NULL",
        value,
        delivery.id(),
        delivery.target());
  }

  /**
   * After a target's URL was changed, sends its undelivered events to the new URL. Which target
   * replaced which is not known, so an event goes to each that takes its type and never had it.
   */
  public void moveBacklogsOfRemovedTargets() {
    List<Policy.Subscription> current = ledger.read(Subscriptions::current);
    String waiting = "SELECT DISTINCT target FROM event WHERE next_at IS NOT NULL";
    List<String> removed =
        new ArrayList<>(ledger.read(tx -> tx.list(waiting, row -> row.text("target"))));
    current.forEach(known -> removed.remove(known.target()));
    if (removed.isEmpty()) {
      return;
    }
    String left = " FROM event WHERE target = ? AND next_at IS NOT NULL AND type = ?";
    String copy =
        INSERT
            + " SELECT id, ?, type, list_id, body, created_at, created_at"
            + left
            + " ON CONFLICT DO NOTHING";
    ledger.change(
        tx -> {
          for (EventType type : EventType.values()) {
            int copies = 0;
            for (Policy.Subscription successor :
                current.stream().filter(target -> target.types().contains(type)).toList()) {
              for (String old : removed) {
                copies += tx.update(copy, successor.target(), old, type.word());
              }
            }
            // With no successor they stay, for a target that is added later.
            if (copies > 0) {
              removed.forEach(old -> tx.update("DELETE" + left, old, type.word()));
            }
          }
        });
  }

  /**
   * What one target has not taken.
   *
   * @param key the target's place in the configuration
   * @param oldest how long the oldest of them has waited
   * @param problem null unless a delivery has failed
   */
  public record Backlog(String key, long events, Duration oldest, @Nullable String problem) {}

  public List<Backlog> backlogs() {
    return ledger.read(
        tx -> {
          List<Policy.Subscription> targets = Subscriptions.current(tx);
          return IntStream.range(0, targets.size())
              .mapToObj(at -> backlog(tx, "notify[" + at + "]", targets.get(at).target()))
              .toList();
        });
  }

  private static Backlog backlog(Tx tx, String key, String target) {
    boolean gone =
        tx.exists("SELECT 1 FROM paused_target WHERE target = ? AND resume_at IS NULL", target);
    return tx.find(
            "SELECT COUNT(*) AS n, COALESCE(MIN(created_at), ?) AS since, MAX(problem) AS problem FROM event WHERE target = ? AND next_at IS NOT NULL",
            row ->
                new Backlog(
                    key,
                    row.number("n"),
                    Duration.between(row.time("since"), tx.now()),
                    gone ? GONE : row.textOrNull("problem")),
            tx.now(),
            target)
        .orElseThrow();
  }
}
