package winnow.ledger.outbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import winnow.ledger.EventType;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/** Raises {@code attention.needed} once for each problem, however many workers see it. */
public record Announcements(Ledger ledger) {
  /**
   * Workers can disagree for a moment, so a problem has ended only once none has seen it for this
   * long.
   */
  private static final Duration ENDED_AFTER = Duration.ofMinutes(1);

  /** {@code kind} and {@code subject} identify the problem. {@code data} is its event's. */
  public record Announcement(String kind, String subject, ObjectNode data) {}

  /**
   * Raises an event for each of these problems that has had none, and forgets those that have
   * ended.
   *
   * @param checkedKinds the kinds of which {@code problems} has every one
   */
  public void announce(List<Announcement> problems, List<String> checkedKinds) {
    if (problems.isEmpty() && !ledger.read(tx -> tx.exists("SELECT 1 FROM announced_problem"))) {
      return;
    }
    ledger.change(
        tx -> {
          problems.forEach(problem -> announce(tx, problem));
          tx.each(
              "DELETE FROM announced_problem WHERE kind = ? AND seen_at < ?",
              checkedKinds,
              kind -> Tx.args(kind, tx.now().minus(ENDED_AFTER)));
        });
  }

  private static void announce(Tx tx, Announcement problem) {
    Object[] args = {tx.now(), problem.kind(), problem.subject()};
    if (tx.update("UPDATE announced_problem SET seen_at = ? WHERE kind = ? AND subject = ?", args)
        == 0) {
      tx.update("INSERT INTO announced_problem (seen_at, kind, subject) VALUES (?, ?, ?)", args);
      Outbox.add(
          tx,
          EventType.ATTENTION_NEEDED,
          UUID.randomUUID(),
          null,
          data -> data.setAll(problem.data()));
    }
  }
}
