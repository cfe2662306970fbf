package winnow.ledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.activity.Advice;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** Writes each event in the transaction that causes it, so that none is lost and none is false. */
public final class Outbox {
  /** For a batch that is about to be marked as finished. Only its first finish is told. */
  static void batchFinished(Tx tx, BatchRow batch) {
    if (!hasFinished(tx, batch)) {
      tellOutcomes(tx, batch, false, entries -> EntryOutcome.forEachOf(tx, batch, entries));
    }
  }

  /**
   * Makes a change to outcomes. If the batch had finished, it tells of the entries that changed and
   * of no other, since a service would credit those a second time.
   */
  static void withCorrection(Tx tx, BatchRow batch, Runnable change) {
    if (!hasFinished(tx, batch)) {
      change.run();
      return;
    }
    Map<Integer, Outcome> told = new HashMap<>();
    EntryOutcome.forEachOf(tx, batch, was -> told.put(was.entry().position(), was.outcome()));
    change.run();
    List<EntryOutcome> changed = new ArrayList<>();
    EntryOutcome.forEachOf(tx, batch, changed::add);
    changed.removeIf(now -> now.outcome() == told.get(now.entry().position()));
    if (!changed.isEmpty()) {
      tellOutcomes(tx, batch, true, changed::forEach);
    }
  }

  /** Asks the ledger, since the row may have been read earlier in this transaction. */
  private static boolean hasFinished(Tx tx, BatchRow batch) {
    return tx.count(
            "SELECT COUNT(finished_at) FROM batch WHERE list_id = ? AND number = ?",
            batch.listId(),
            batch.number())
        > 0;
  }

  private static void tellOutcomes(
      Tx tx, BatchRow batch, boolean correction, Consumer<Consumer<EntryOutcome>> outcomes) {
    add(
        tx,
        EventType.BATCH_FINISHED,
        UUID.randomUUID(),
        batch.listId(),
        data -> {
          ArrayNode entries = describe(batch, data);
          data.put("correction", correction);
          outcomes.accept(entry -> entries.add(entry.json()));
        });
  }

  /**
   * Tells of the batch's entries at these positions, which the bank has just settled or returned.
   */
  static void bankSaid(Tx tx, BatchRow batch, BankState state, List<Integer> positions) {
    add(
        tx,
        state == BankState.SETTLED ? EventType.ENTRIES_SETTLED : EventType.ENTRIES_RETURNED,
        UUID.randomUUID(),
        batch.listId(),
        data -> {
          ArrayNode entries = describe(batch, data);
          positions.forEach(
              position -> entries.add(EntryOutcome.find(tx, batch, position).orElseThrow().json()));
        });
  }

  /** Names the batch, and returns the list for its entries. */
  private static ArrayNode describe(BatchRow batch, ObjectNode data) {
    return data.put("workflow_id", batch.workflowId())
        .put("list_workflow_id", batch.listWorkflowId())
        .put("collection_date", batch.collectionDate().toString())
        .putArray("entries");
  }

  public static void attentionNeeded(
      Tx tx, BatchRow batch, Cause cause, String attempt, String why) {
    add(
        tx,
        EventType.ATTENTION_NEEDED,
        UUID.randomUUID(),
        batch.listId(),
        data ->
            attention(
                    data,
                    batch.workflowId(),
                    cause,
                    why + " " + Advice.on(cause, batch.workflowId(), attempt).money())
                .put("attempt", attempt)
                .put("collection_date", batch.collectionDate().toString()));
  }

  public static void heldForReview(
      Tx tx, long listId, String workflowId, LocalDate collectionDate, String why) {
    add(
        tx,
        EventType.ATTENTION_NEEDED,
        UUID.randomUUID(),
        listId,
        data ->
            attention(data, workflowId, Cause.REVIEW, why)
                .put("collection_date", collectionDate.toString()));
  }

  static void problemFound(Tx tx, ObjectNode problem) {
    add(tx, EventType.ATTENTION_NEEDED, UUID.randomUUID(), null, data -> data.setAll(problem));
  }

  /** Pages once for a run, however often its fetch fails. */
  public static void sourceIsDown(Ledger ledger, ListOrigin origin, String why) {
    UUID id = UUID.nameUUIDFromBytes(origin.runId().getBytes(UTF_8));
    ledger.change(
        tx ->
            add(
                tx,
                EventType.ATTENTION_NEEDED,
                id,
                null,
                data -> attention(data, origin.workflowId(), Cause.SOURCE, why)));
  }

  private static ObjectNode attention(ObjectNode data, String workflowId, Cause cause, String why) {
    String text =
        workflowId
            + " needs attention ("
            + cause.word()
            + "). "
            + why
            + " See `winnow status "
            + Text.shellWord(workflowId)
            + "`.";
    return data.put("text", Text.line(text, 3000))
        .put("workflow_id", workflowId)
        .put("cause", cause.word());
  }

  static void brakePulled(Tx tx, String why) {
    add(
        tx,
        EventType.BRAKE_PULLED,
        UUID.randomUUID(),
        null,
        data ->
            data.put(
                "text",
                Text.line(
                    "Winnow's brake is on: " + why + ". Nothing is sent until `winnow resume`.",
                    3000)));
  }

  private static void add(
      Tx tx, EventType type, UUID id, @Nullable Long listId, Consumer<ObjectNode> data) {
    List<Policy.Subscription> takers =
        Subscriptions.current(tx).stream().filter(target -> target.types().contains(type)).toList();
    if (takers.isEmpty()) {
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
          takers,
          taker ->
              Tx.args(
                  part.id(), taker.target(), type.word(), listId, part.body(), tx.now(), tx.now()));
    }
  }

  private Outbox() {}
}
