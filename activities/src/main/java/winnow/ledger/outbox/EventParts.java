package winnow.ledger.outbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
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

  /** An event that has no {@code data.entries} stays as it is. */
  public static List<Part> of(String id, ObjectNode event) {
    ObjectNode data = event.withObjectProperty("data");
    JsonNode entries = data.remove("entries");
    if (entries == null) {
      return List.of(new Part(id, Json.write(event)));
    }
    // Measured with the longest numbers that a part could have.
    data.put("part", entries.size()).put("parts", entries.size()).putArray("entries");
    List<ArrayNode> groups = group(entries, MOST_BYTES - bytes(event));
    List<Part> parts = new ArrayList<>();
    for (int part = 1; part <= groups.size(); part++) {
      data.put("part", part).put("parts", groups.size()).set("entries", groups.get(part - 1));
      parts.add(new Part(groups.size() == 1 ? id : id + "-" + part, Json.write(event)));
    }
    return parts;
  }

  /** The limits on IDs, references and reasons keep a single entry far below {@code room}. */
  private static List<ArrayNode> group(JsonNode entries, long room) {
    ArrayNode last = Json.MAPPER.createArrayNode();
    List<ArrayNode> groups = new ArrayList<>(List.of(last));
    long used = 0;
    for (JsonNode entry : entries) {
      long withComma = bytes(entry) + 1;
      if (used + withComma > room && !last.isEmpty()) {
        last = Json.MAPPER.createArrayNode();
        groups.add(last);
        used = 0;
      }
      last.add(entry);
      used += withComma;
    }
    return groups;
  }

  private static long bytes(JsonNode json) {
    return Utf8.size(Json.write(json));
  }

  private EventParts() {}
}
