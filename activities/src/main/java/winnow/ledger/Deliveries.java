package winnow.ledger;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

  /** When a target's URL was corrected, what the old one never took goes to the new one. */
  public void rehome() {
    List<Policy.Subscription> current = ledger.policy().subscriptions();
    ledger.change(
        tx -> {
          for (String old :
              tx.list(
                  "SELECT DISTINCT target FROM event WHERE next_at IS NOT NULL",
                  row -> row.text("target"))) {
            if (current.stream().noneMatch(subscription -> subscription.target().equals(old))) {
              current.forEach(
                  heir ->
                      heir.types()
                          .forEach(
                              type ->
                                  tx.update(
                                      "UPDATE event SET target = ?, tries = 0, next_at = ?, problem = NULL WHERE target = ? AND next_at IS NOT NULL AND type = ?"
                                          + " AND NOT EXISTS (SELECT 1 FROM event other WHERE other.id = event.id AND other.target = ?)",
                                      heir.target(),
                                      tx.now(),
                                      old,
                                      type.word(),
                                      heir.target())));
            }
          }
        });
  }

  /**
   * What one target has not taken.
   *
   * @param key the target's place in the configuration
   * @param problem null unless a delivery has failed
   */
  public record Backlog(String key, long events, @Nullable String problem) {}

  public List<Backlog> backlogs() {
    List<Policy.Subscription> targets = ledger.policy().subscriptions();
    return ledger.read(
        tx ->
            IntStream.range(0, targets.size())
                .mapToObj(
                    at ->
                        tx.find(
                                "SELECT COUNT(*) AS n, MAX(problem) AS problem FROM event WHERE target = ? AND next_at IS NOT NULL",
                                row ->
                                    new Backlog(
                                        "notify[" + at + "]",
                                        row.number("n"),
                                        row.textOrNull("problem")),
                                targets.get(at).target())
                            .orElseThrow())
                .toList());
  }
}
