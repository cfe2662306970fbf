package winnow.events;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/** The outbox, as those who deliver from it see it. Several workers can share it. */
public record Deliveries(Ledger ledger) {
  /** Longer than a delivery can take. After it, another worker takes over from a dead one. */
  private static final Duration LEASE = Duration.ofMinutes(1);

  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(10);

  public record Delivery(String id, String target, String body, int tries) {}

  /** The next event that is due for this target, which nobody else gets meanwhile. */
  public Optional<Delivery> take(String target) {
    Function<Tx, Optional<Delivery>> due =
        tx ->
            tx.find(
                "SELECT * FROM event WHERE target = ? AND next_at IS NOT NULL AND next_at <= ? ORDER BY next_at LIMIT 1",
                row -> new Delivery(row.text("id"), target, row.text("body"), row.integer("tries")),
                target,
                tx.now());
    return ledger
        .read(due)
        .flatMap(
            seen ->
                ledger.write(
                    tx -> {
                      Optional<Delivery> taken = due.apply(tx);
                      taken.ifPresent(
                          delivery -> set(tx, delivery, "next_at = ?", tx.now().plus(LEASE)));
                      return taken;
                    }));
  }

  public void delivered(Delivery delivery) {
    ledger.change(tx -> set(tx, delivery, "next_at = NULL, problem = ?", null));
  }

  /** It is tried again, for ever. */
  public void failed(Delivery delivery, String problem) {
    Duration backoff =
        Collections.min(
            List.of(Duration.ofSeconds(2L << Math.min(delivery.tries(), 20)), LONGEST_BACKOFF));
    ledger.change(
        tx -> {
          set(tx, delivery, "tries = tries + 1, problem = ?", problem);
          set(tx, delivery, "next_at = ?", tx.now().plus(backoff));
        });
  }

  private static void set(Tx tx, Delivery delivery, String assignment, @Nullable Object value) {
    tx.update(
        "UPDATE event SET " + assignment + " WHERE id = ? AND target = ? AND next_at IS NOT NULL",
        value,
        delivery.id(),
        delivery.target());
  }

  /**
   * When a target's URL was corrected, what the old one never took goes to the new one. Which
   * target replaced which is not known, so each that takes such events, and never had this one,
   * gets it.
   */
  public void rehome() {
    List<Policy.Subscription> current = ledger.policy().subscriptions();
    List<String> gone =
        ledger
            .read(
                tx ->
                    tx.list(
                        "SELECT DISTINCT target FROM event WHERE next_at IS NOT NULL",
                        row -> row.text("target")))
            .stream()
            .filter(target -> current.stream().noneMatch(known -> known.target().equals(target)))
            .toList();
    if (gone.isEmpty()) {
      return;
    }
    String left = " FROM event WHERE target = ? AND next_at IS NOT NULL AND type = ?";
    ledger.change(
        tx -> {
          for (EventType type : EventType.values()) {
            int copies = 0;
            for (Policy.Subscription heir :
                current.stream().filter(target -> target.types().contains(type)).toList()) {
              for (String old : gone) {
                copies +=
                    tx.update(
                        "INSERT INTO event (id, target, type, list_id, body, created_at, next_at) SELECT id, ?, type, list_id, body, created_at, created_at"
                            + left
                            + " ON CONFLICT DO NOTHING",
                        heir.target(),
                        old,
                        type.word());
              }
            }
            // With no heir they stay, for a target that is added later.
            if (copies > 0) {
              gone.forEach(old -> tx.update("DELETE" + left, old, type.word()));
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
    List<Policy.Subscription> targets = ledger.policy().subscriptions();
    return ledger.read(
        tx ->
            IntStream.range(0, targets.size())
                .mapToObj(
                    at ->
                        tx.find(
                                "SELECT COUNT(*) AS n, COALESCE(MIN(created_at), ?) AS since, MAX(problem) AS problem FROM event WHERE target = ? AND next_at IS NOT NULL",
                                row ->
                                    new Backlog(
                                        "notify[" + at + "]",
                                        row.number("n"),
                                        Duration.between(row.time("since"), tx.now()),
                                        row.textOrNull("problem")),
                                tx.now(),
                                targets.get(at).target())
                            .orElseThrow())
                .toList());
  }
}
