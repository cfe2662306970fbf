package winnow.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.function.Consumer;
import winnow.entry.EntryRules;
import winnow.jq.Documents;
import winnow.workflows.format.Json;

/** Reads a JSON list of any length, and holds only one element at a time. */
public final class ListStream {
  private final JsonParser parser;
  private int bytesLeft;

  private ListStream(JsonParser parser) {
    this.parser = parser;
  }

  /** Reads the list that {@code parser} has just begun, to its end. */
  public static void read(JsonParser parser, Consumer<JsonNode> element) throws IOException {
    ListStream stream = new ListStream(parser);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      stream.bytesLeft = EntryRules.MOST_BYTES;
      element.accept(stream.value(true));
    }
  }

  /**
   * Keeps no more of an oversized entry than it takes to see that it is too large, and which user
   * it belongs to.
   */
  private JsonNode value(boolean top) throws IOException {
    bytesLeft -= parser.getTextLength();
    if (parser.isExpectedStartArrayToken()) {
      ArrayNode list = Json.MAPPER.createArrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (bytesLeft >= 0) {
          list.add(value(false));
        }
        parser.skipChildren();
      }
      return list;
    }
    if (parser.isExpectedStartObjectToken()) {
      ObjectNode object = Json.MAPPER.createObjectNode();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (bytesLeft >= 0 || (top && name.equals("user_id"))) {
          bytesLeft -= name.length();
          object.set(name, value(false));
        }
        parser.skipChildren();
      }
      return object;
    }
    return parser.hasToken(JsonToken.VALUE_STRING)
        ? TextNode.valueOf(parser.getText())
        : Documents.STRICT.readTree(parser);
  }
}
