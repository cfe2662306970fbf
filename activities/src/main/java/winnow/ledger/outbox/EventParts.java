package winnow.ledger.outbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import okio.Utf8;
import winnow.workflows.format.Json;

/**
 * Splits an event's entries among parts, so that no body passes 64 KiB. Common web frameworks
 * refuse a JSON body of over 100 KB unless they are told otherwise.
 */
public final class EventParts {
  public static final int MOST_BYTES = 64 << 10;

  /** One delivery. {@code id} is its {@code webhook-id}. */
  public record Part(String id, String body) {}

  /** An event that has neither {@code data.entries} nor {@code data.debts} stays as it is. */
  public static List<Part> of(String id, ObjectNode event) {
    ObjectNode data = event.withObjectProperty("data");
    String list = data.has("debts") ? "debts" : "entries";
    JsonNode entries = data.remove(list);
    if (entries == null) {
      return List.of(new Part(id, Json.write(event)));
    }
    // Measured with the longest numbers that a part could have.
    data.put("part", entries.size()).put("parts", entries.size()).putArray(list);
    List<StringJoiner> groups = group(entries, MOST_BYTES - Utf8.size(Json.write(event)));
    List<Part> parts = new ArrayList<>();
    for (int part = 1; part <= groups.size(); part++) {
      data.put("part", part)
          .put("parts", groups.size())
          .putRawValue(list, new RawValue(groups.get(part - 1).toString()));
      parts.add(new Part(groups.size() == 1 ? id : id + "-" + part, Json.write(event)));
    }
    return parts;
  }

  /**
   * JSON arrays of the entries, each of which is written only once. The limits on IDs, references
   * and reasons keep a single entry far below {@code room}.
   */
  private static List<StringJoiner> group(JsonNode entries, long room) {
    List<StringJoiner> groups = new ArrayList<>(List.of(new StringJoiner(",", "[", "]")));
    long used = 0;
    for (JsonNode entry : entries) {
      String json = Json.write(entry);
      long withComma = Utf8.size(json) + 1;
      if (used > 0 && used + withComma > room) {
        groups.add(new StringJoiner(",", "[", "]"));
        used = 0;
      }
      groups.get(groups.size() - 1).add(json);
      used += withComma;
    }
    return groups;
  }

  private EventParts() {}
}
