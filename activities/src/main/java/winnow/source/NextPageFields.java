package winnow.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Spots a field by which an API commonly says that there is another page. Only a hint. */
final class NextPageFields {
  private static final int DEEPEST = 3;

  /** Matched against a name's letters alone, in lower case. */
  private static final Pattern LEADS_ON =
      Pattern.compile(
          "(odata|has)?next.*|.*cursors?|after|(has|is)?more.*|continuation.*|pagetoken"
              + "|lastevaluatedkey|(is)?truncated");

  private static final Pattern COUNTS_PAGES =
      Pattern.compile("(total|num|numberof)?pages|pagecount|lastpage");

  /** Its path, such as {@code .meta.next_cursor}. Entries are not looked into. */
  static Optional<String> find(JsonNode page) {
    return find(page, "", 1);
  }

  private static Optional<String> find(JsonNode object, String path, int depth) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String name = field.getKey().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
      JsonNode value = field.getValue();
      String here = path + "." + field.getKey();
      if ((LEADS_ON.matcher(name).matches() && isSet(value))
          || (COUNTS_PAGES.matcher(name).matches() && value.asInt() > 1)
          || (name.equals("links") && value.findValuesAsText("rel").contains("next"))) {
        return Optional.of(here);
      }
      Optional<String> inside = depth < DEEPEST ? find(value, here, depth + 1) : Optional.empty();
      if (inside.isPresent()) {
        return inside;
      }
    }
    return Optional.empty();
  }

  private static boolean isSet(JsonNode value) {
    return value.isContainerNode()
        ? value.valueStream().anyMatch(NextPageFields::isSet)
        : value.isTextual() ? !value.asText().isEmpty() : value.asBoolean();
  }

  private NextPageFields() {}
}
