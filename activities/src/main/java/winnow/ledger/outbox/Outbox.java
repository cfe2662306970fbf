package winnow.ledger.outbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Json;

/** Stores each event in the transaction that causes it, so that none is lost and none is false. */
public final class Outbox {
  /**
   * Stores the event for each target that subscribes to its type. An ID that is stored already is
   * ignored.
   *
   * @param data fills in the event's data, and is not called if no target subscribes
   */
  public static void add(
      Tx tx, EventType type, UUID id, @Nullable Long listId, Consumer<ObjectNode> data) {
    List<Policy.Subscription> targets =
        Subscriptions.current(tx).stream().filter(target -> target.types().contains(type)).toList();
    if (targets.isEmpty()) {
      return;
    }
    ObjectNode event =
        Json.MAPPER
            .createObjectNode()
            .put("type", type.word())
            .put("timestamp", tx.now().truncatedTo(ChronoUnit.MILLIS).toString());
    data.accept(event.putObject("data"));
    for (EventParts.Part part : EventParts.of("msg_" + id, event)) {
      tx.each(
          "INSERT INTO event (id, target, type, list_id, body, created_at, next_at) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
          targets,
          subscriber ->
              Tx.args(
                  part.id(),
                  subscriber.target(),
                  type.word(),
                  listId,
                  part.body(),
                  tx.now(),
                  tx.now()));
    }
  }

  private Outbox() {}
}
