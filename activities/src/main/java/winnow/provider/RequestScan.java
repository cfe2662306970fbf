package winnow.provider;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.entry.References;

/** What one walk through a request finds of a call's entries. {@link RequestCheck} judges it. */
final class RequestScan {
  /** A name of some entry in the body, and the field that it stands under. */
  record Mention(String name, String field) {}

  /** How many entries of the call have each name. */
  final Map<String, Long> timesInCall;

  /** In the order of the body. */
  final List<Mention> mentions = new ArrayList<>();

  boolean hasKey;

  /** Whether a list has as many items as the call has entries. */
  boolean hasFullList;

  /** Whether a list has an item for each entry that names that entry. */
  boolean hasNamingList;

  /** Whether a list has more items than the call has entries, and some entry is in too many. */
  boolean hasRepeatingList;

  private final List<EntryNames> entries;
  private final @Nullable String key;

  RequestScan(JsonNode body, List<EntryNames> entries, @Nullable String key) {
    this.entries = entries;
    this.key = key;
    this.timesInCall =
        entries.stream()
            .flatMap(entry -> entry.all().distinct())
            .collect(groupingBy(name -> name, counting()));
    scan(body, "");
  }

  private void scan(JsonNode value, String field) {
    if (value.isArray()) {
      scanList(value, field);
    } else if (value.isObject()) {
      for (Map.Entry<String, JsonNode> part : value.properties()) {
        boolean keyedByName = note(part.getKey(), field + "{}");
        scan(part.getValue(), keyedByName ? field : part.getKey());
      }
    } else if (value.isTextual() || value.isIntegralNumber()) {
      note(value.asText(), field);
    }
  }

  private void scanList(JsonNode list, String field) {
    boolean full = list.size() == entries.size();
    boolean naming = full;
    boolean eachItemNames = list.size() > entries.size();
    Map<String, Long> itemsWithName = new HashMap<>();
    for (int index = 0; index < list.size(); index++) {
      int before = mentions.size();
      scan(list.get(index), field);
      full &= size(list.get(index)) > 0; // A null or {} stands where an entry was left out.
      naming = naming && isMentioned(entries.get(index), before);
      eachItemNames &= mentions.size() > before;
      if (eachItemNames) {
        mentions.subList(before, mentions.size()).stream()
            .map(Mention::name)
            .distinct()
            .forEach(name -> itemsWithName.merge(name, 1L, Long::sum));
      }
    }
    hasRepeatingList |= eachItemNames && repeatsAName(itemsWithName);
    hasFullList |= full;
    hasNamingList |= naming;
  }

  private boolean repeatsAName(Map<String, Long> itemsWithName) {
    return itemsWithName.entrySet().stream()
        .anyMatch(name -> name.getValue() > timesInCall.getOrDefault(name.getKey(), 1L));
  }

  private boolean isMentioned(EntryNames entry, int since) {
    return Iterables.any(mentions.subList(since, mentions.size()), one -> entry.has(one.name()));
  }

  private boolean note(String text, String field) {
    // Inside a longer value, such as "winnow-KEY", the key is still the same in each resend.
    hasKey |= key != null && text.contains(key);
    String name = References.keyOf(text);
    return timesInCall.containsKey(name) && mentions.add(new Mention(name, field));
  }

  /** How many keys and values it has, not counting nulls. */
  static long size(JsonNode value) {
    long size = value.isObject() ? value.size() : value.isArray() || value.isNull() ? 0 : 1;
    for (JsonNode part : value) {
      size += size(part);
    }
    return size;
  }
}
