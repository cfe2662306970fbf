package winnow.ledger.control;

import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.ledger.EventType;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.outbox.Outbox;
import winnow.ledger.store.Act;
import winnow.workflows.format.Text;

/** Stops all new claims, on every worker. */
public record Brake(Ledger ledger) {
  private static final Logger LOG = LoggerFactory.getLogger(Brake.class);

  /** Why it is on. */
  public Optional<String> reason() {
    return ledger.read(Brake::reason);
  }

  public void pause(Act act) {
    ledger.change(
        tx -> {
          act.record(tx, "pause");
          pull(tx, "paused by " + act.describe());
        });
  }

  /** For a worker that has found a danger. */
  public void pull(String why) {
    ledger.change(tx -> pull(tx, why));
  }

  /** Returns whether it was on. */
  public boolean resume(Act act) {
    return ledger.write(tx -> resume(tx, act));
  }

  public static boolean resume(Tx tx, Act act) {
    act.record(tx, "resume");
    return tx.update(
            "UPDATE control SET brake = NULL, brake_since_adoption = FALSE, bad_calls = 0, healthy_at = ? WHERE brake IS NOT NULL",
            tx.now())
        > 0;
  }

  /** Whether nobody has lifted it since {@code adopt-ledger}, whoever pulled it first. */
  public static boolean isOnSinceAdoption(Tx tx) {
    return tx.exists("SELECT 1 FROM control WHERE brake_since_adoption");
  }

  public static Optional<String> reason(Tx tx) {
    return tx.find("SELECT brake FROM control WHERE brake IS NOT NULL", row -> row.text("brake"));
  }

  public static void pull(Tx tx, String why) {
    if (tx.update("UPDATE control SET brake = ? WHERE brake IS NULL", why) > 0) {
      String text = "Winnow's brake is on: " + why + ". Nothing is sent until `winnow resume`.";
      Outbox.add(
          tx,
          EventType.BRAKE_PULLED,
          UUID.randomUUID(),
          null,
          data -> data.put("text", Text.line(text, 3000)));
      tx.afterCommit(
          () -> LOG.warn("The brake is on: {}. Nothing more is sent until `winnow resume`.", why));
    }
  }

  /** For a danger that the person who lifts the brake must know of, even if it is on already. */
  static void pullOrAddReason(Tx tx, String why) {
    if (reason(tx).filter(old -> !old.contains(why)).isPresent()) {
      tx.update("UPDATE control SET brake = brake || ?", ". Also, " + why);
      tx.afterCommit(() -> LOG.warn("The brake is on already. Also, {}.", why));
    }
    pull(tx, why);
  }

  public static void goodCall(Tx tx) {
    tx.update("UPDATE control SET bad_calls = 0, healthy_at = ?", tx.now());
  }

  public static void badCall(Tx tx) {
    tx.update("UPDATE control SET bad_calls = bad_calls + 1");
    int limit = tx.policy().pauseAfter();
    if (limit > 0 && tx.count("SELECT bad_calls FROM control") >= limit) {
      pull(tx, limit + " calls in a row needed attention");
    }
  }
}
