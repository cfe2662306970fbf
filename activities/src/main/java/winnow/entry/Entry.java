package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;

/**
 * One element of a list.
 *
 * @param position in the list, from 1
 * @param userKey what its user is compared by
 * @param userJson its user's ID as it came, in JSON
 * @param reference what its debt is compared by, if it names one
 * @param fields the whole entry in JSON, if it came as an object
 */
public record Entry(
    int position,
    String userKey,
    String userJson,
    @Nullable String reference,
    @Nullable String fields) {
  public UserId userId() {
    // Nearly every ID is a string with no escapes, and a parser for each would cost more than the
    // call.
    boolean plain = userJson.startsWith("\"") && userJson.indexOf('\\') < 0;
    return plain
        ? UserId.of(userJson.substring(1, userJson.length() - 1))
        : new UserId(Json.read(userJson));
  }

  /** As {@code provider.request} sees it. */
  public JsonNode asObject() {
    return fields != null
        ? Json.read(fields)
        : Json.MAPPER.createObjectNode().set("user_id", userId().json());
  }

  /** The provider's words with this entry's other fields blanked, for workflow history. */
  public String withoutFields(String text) {
    String blanked = text;
    for (Map.Entry<String, JsonNode> field : asObject().properties()) {
      if (!field.getKey().equals("user_id") && !field.getKey().equals("reference")) {
        blanked = blank(blanked, field.getValue());
      }
    }
    return blanked;
  }

  private static String blank(String text, JsonNode value) {
    String blanked = text;
    for (JsonNode part : value) {
      blanked = blank(blanked, part);
    }
    // A short value, such as a currency, turns up by chance and tells nothing.
    return value.asText().length() < 4 || value.isBoolean() || value.isNull()
        ? blanked
        : blanked.replace(value.asText(), "[...]");
  }
}
