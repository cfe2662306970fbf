package winnow.provider;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.entry.References;

/** Finds the fields of a request that are null for every entry, as a misspelled one is. */
final class NullFields {
  private final Set<String> names;
  private final Map<String, Boolean> alwaysNull = new LinkedHashMap<>();

  private NullFields(List<EntryNames> entries) {
    names = entries.stream().flatMap(EntryNames::all).collect(toSet());
  }

  /** Their paths, such as {@code .debits[].mandate}. */
  static List<String> in(JsonNode body, List<EntryNames> entries) {
    NullFields found = new NullFields(entries);
    found.visit(body, "");
    return found.alwaysNull.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(field -> field.getKey().startsWith(".") ? field.getKey() : "." + field.getKey())
        .toList();
  }

  private void visit(JsonNode value, String path) {
    alwaysNull.merge(path, value.isNull(), Boolean::logicalAnd);
    if (value.isArray()) {
      value.forEach(item -> visit(item, path + "[]"));
    }
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      boolean keyedByName = names.contains(References.keyOf(field.getKey()));
      visit(field.getValue(), path + (keyedByName ? "[]" : "." + field.getKey()));
    }
  }
}
