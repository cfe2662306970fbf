package winnow.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import winnow.workflows.format.Json;

/**
 * An entry as the simulation knows it, apart from the ledger.
 *
 * @param tag its list and position, which go to the provider as one more field
 * @param reference null for a bare entry
 * @param date its list's collection date
 */
record Debit(String tag, int user, String reference, LocalDate date) {
  JsonNode json() {
    ObjectNode entry = Json.MAPPER.createObjectNode().put("tag", tag);
    // 4 and "4" are one user.
    entry = tag.hashCode() % 2 == 0 ? entry.put("user_id", user) : entry.put("user_id", "" + user);
    return reference == null ? entry : entry.put("reference", reference);
  }

  /** What a person calls it in {@code without}. */
  String name() {
    return reference == null ? "" + user : reference;
  }
}
