package winnow.ledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import winnow.ledger.EventType;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.outbox.Outbox;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.advice.Advice;
import winnow.workflows.format.Text;

/** Composes the events about batches and lists, and adds them to the {@link Outbox}. */
public final class Events {
  /** For a batch that is about to be marked as finished. Only its first finish raises an event. */
  public static void batchFinished(Tx tx, BatchRow batch) {
    if (!hasFinished(tx, batch)) {
      addOutcomes(tx, batch, false, entries -> EntryOutcome.forEachOf(tx, batch, entries));
    }
  }

  /**
   * Makes a change to outcomes. If the batch had finished, it raises an event with only the entries
   * that changed, since a service would credit those a second time.
   */
  public static void withCorrection(Tx tx, BatchRow batch, Runnable change) {
    if (!hasFinished(tx, batch)) {
      change.run();
      return;
    }
    Map<Integer, Outcome> before = new HashMap<>();
    EntryOutcome.forEachOf(tx, batch, was -> before.put(was.entry().position(), was.outcome()));
    change.run();
    List<EntryOutcome> changed = new ArrayList<>();
    EntryOutcome.forEachOf(tx, batch, changed::add);
    changed.removeIf(now -> now.outcome() == before.get(now.entry().position()));
    if (!changed.isEmpty()) {
      addOutcomes(tx, batch, true, changed::forEach);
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

  private static void addOutcomes(
      Tx tx, BatchRow batch, boolean correction, Consumer<Consumer<EntryOutcome>> outcomes) {
    Outbox.add(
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
   * Raises an event for the batch's entries at these positions, which the bank has just settled or
   * returned.
   */
  public static void bankStateChanged(
      Tx tx, BatchRow batch, BankState state, List<Integer> positions) {
    Outbox.add(
        tx,
        state == BankState.SETTLED ? EventType.ENTRIES_SETTLED : EventType.ENTRIES_RETURNED,
        UUID.randomUUID(),
        batch.listId(),
        data -> {
          ArrayNode entries = describe(batch, data);
          EntryOutcome.forEachAt(tx, batch, positions, entry -> entries.add(entry.json()));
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
    Outbox.add(
        tx,
        EventType.ATTENTION_NEEDED,
        UUID.randomUUID(),
        batch.listId(),
        data ->
            attention(data, batch.workflowId(), cause, why + " " + Advice.money(cause))
                .put("attempt", attempt)
                .put("collection_date", batch.collectionDate().toString()));
  }

  public static void heldForReview(
      Tx tx, long listId, String workflowId, LocalDate collectionDate, String why) {
    Outbox.add(
        tx,
        EventType.ATTENTION_NEEDED,
        UUID.randomUUID(),
        listId,
        data ->
            attention(data, workflowId, Cause.REVIEW, why)
                .put("collection_date", collectionDate.toString()));
  }

  /** Raises one event for a run, however often its fetch fails. */
  public static void sourceIsDown(Ledger ledger, ListOrigin origin, String why) {
    UUID id = UUID.nameUUIDFromBytes(origin.runId().getBytes(UTF_8));
    ledger.change(
        tx ->
            Outbox.add(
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

  private Events() {}
}
