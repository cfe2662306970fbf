package winnow.ledger.query;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.BatchRow;

/**
 * The lists that have several batches, of which one may still be sent.
 *
 * @param storedAt when each was stored, by the ID of its workflow
 */
public record OpenParents(Map<String, Instant> storedAt) {
  public static OpenParents of(Ledger ledger) {
    Map<String, Instant> storedAt = new HashMap<>();
    String sql =
        "SELECT workflow_id, stored_at FROM stored_list WHERE batches > 1 AND id IN"
            + " (SELECT list_id FROM batch WHERE "
            + BatchRow.OPEN
            + " AND stopped_by IS NULL) ORDER BY stored_at";
    ledger
        .read(tx -> tx.list(sql, row -> Map.entry(row.text("workflow_id"), row.time("stored_at"))))
        .forEach(list -> storedAt.putIfAbsent(list.getKey(), list.getValue()));
    return new OpenParents(storedAt);
  }

  public Optional<Instant> oldest() {
    return storedAt.values().stream().min(Comparator.naturalOrder());
  }

  /** Whether this may be the workflow of such a list, or a parent that is nested in one. */
  public boolean mayInclude(String workflowId) {
    return storedAt.containsKey(workflowId) || workflowId.contains("-batches-");
  }
}
