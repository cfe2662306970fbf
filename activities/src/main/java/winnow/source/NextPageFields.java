package winnow.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import winnow.workflows.format.Text;

/**
 * Spots a field by which an API says that there is another page, and gives its path, such as {@code
 * .meta.next_cursor}. Entries are not looked into.
 */
final class NextPageFields {
  private static final int DEEPEST = 3;

  /** Matched against a name's letters alone, in lower case. */
  private static final Pattern LEADS_ON =
      Pattern.compile(
          "(odata|has)?next.*|.*cursors?|after|(has|is)?more.*|continuation.*|pagetoken"
              + "|lastevaluatedkey|(is)?truncated");

  private static final Pattern COUNTS_PAGES =
      Pattern.compile("(total|num|numberof)?pages|pagecount|lastpage");

  private static final Set<String> NEXT = Set.of("next", "nextpage", "nextcursor");

  /** A field that a last page does not have. */
  static Optional<String> certain(JsonNode page) {
    return find(
        page,
        "",
        1,
        (name, value) ->
            name.equals("hasmore") ? value.asBoolean() : NEXT.contains(name) && isSet(value));
  }

  /** Only a hint, since a last page may have a cursor too. */
  static Optional<String> likely(JsonNode page) {
    return find(
        page,
        "",
        1,
        (name, value) ->
            (LEADS_ON.matcher(name).matches() && isSet(value))
                || (COUNTS_PAGES.matcher(name).matches() && value.asInt() > 1)
                || (name.equals("links") && value.findValuesAsText("rel").contains("next")));
  }

  private static Optional<String> find(
      JsonNode object, String path, int depth, BiPredicate<String, JsonNode> leadsOn) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String name = field.getKey().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
      String here = path + "." + Text.line(field.getKey(), 40);
      if (leadsOn.test(name, field.getValue())) {
        return Optional.of(here);
      }
      Optional<String> inside =
          depth < DEEPEST ? find(field.getValue(), here, depth + 1, leadsOn) : Optional.empty();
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
