package winnow.ledger.outbox;

import java.util.List;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Json;

/**
 * The {@code notify} targets that the workers deliver to. They are kept in the ledger, so a command
 * writes its events for them whatever its own configuration says.
 */
public final class Subscriptions {
  /** For a worker or an embedded run that starts. */
  public static void store(Ledger ledger) {
    ledger.change(
        tx ->
            tx.update(
                "UPDATE control SET subscriptions = ?", Json.write(tx.policy().subscriptions())));
  }

  /** Until a worker has stored its own, those of this process's configuration. */
  public static List<Policy.Subscription> current(Tx tx) {
    return tx.find(
            "SELECT subscriptions FROM control WHERE subscriptions IS NOT NULL",
            row -> List.of(Json.read(row.text("subscriptions"), Policy.Subscription[].class)))
        .orElse(tx.policy().subscriptions());
  }

  private Subscriptions() {}
}
