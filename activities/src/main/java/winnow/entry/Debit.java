package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Json;

/**
 * One entry in one attempt.
 *
 * @param id null for an attempt that gave out no debit IDs: an import, or one of ledger format 1
 * @param tryNumber 1 more than its debt's earlier tries
 */
public record Debit(Entry entry, @Nullable DebitId id, int tryNumber) {
  /**
   * As {@code provider.request} sees it in {@code $debits}. {@code fields} is its entry's object,
   * and stays as it is.
   */
  public JsonNode asObject(JsonNode fields) {
    return Json.MAPPER
        .createObjectNode()
        .<ObjectNode>setAll((ObjectNode) fields)
        .put("minor_units", entry.money().map(Money::minorUnits).orElse(null))
        .put("try_number", tryNumber)
        .put("debit_id", id == null ? null : id.toString());
  }
}
