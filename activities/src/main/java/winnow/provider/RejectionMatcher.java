package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** Matches the names in a refusal to the entries of the call. */
final class RejectionMatcher {
  /** Far more than the ledger keeps, so that an echoed token is still whole when it is blanked. */
  private static final int LONGEST_REASON = 32 << 10;

  private final List<Entry> call;
  private final Map<String, List<Integer>> byUser = new HashMap<>();
  private final Map<String, Integer> byReference = new HashMap<>();
  private final Map<Integer, String> reasons = new TreeMap<>();
  private boolean outsider;
  private boolean ambiguous;

  RejectionMatcher(List<Entry> call) {
    this.call = call;
    for (int index = 0; index < call.size(); index++) {
      byUser.computeIfAbsent(call.get(index).userKey(), user -> new ArrayList<>(1)).add(index);
      String reference = call.get(index).reference();
      if (reference != null) {
        byReference.put(reference, index);
      }
    }
  }

  /** A name stands for all the entries that fit each of its user_id, reference and index. */
  void add(JsonNode name) {
    List<Integer> matches =
        candidates(name).stream()
            .filter(index -> fits(name.path("user_id"), call.get(index).userKey()))
            .filter(index -> fits(name.path("reference"), call.get(index).reference()))
            .toList();
    outsider |= matches.isEmpty();
    ambiguous |= matches.size() > 1;
    JsonNode reason = name.path("reason");
    String text =
        Text.line(
            reason.isContainerNode() ? Json.write(reason) : reason.asText(""), LONGEST_REASON);
    matches.forEach(
        index -> reasons.merge(index, text, (first, next) -> first.isEmpty() ? next : first));
  }

  private List<Integer> candidates(JsonNode name) {
    if (name.hasNonNull("index")) {
      JsonNode index = name.path("index");
      boolean inCall =
          index.canConvertToExactIntegral()
              && index.canConvertToInt()
              && index.asInt() >= 0
              && index.asInt() < call.size();
      return inCall ? List.of(index.asInt()) : List.of();
    }
    if (name.hasNonNull("reference")) {
      return Stream.ofNullable(byReference.get(key(name.path("reference")))).toList();
    }
    return byUser.getOrDefault(key(name.path("user_id")), List.of());
  }

  private static boolean fits(JsonNode given, @Nullable String key) {
    return given.isMissingNode() || given.isNull() || key(given).equals(key);
  }

  /** A number that went through floating point may have become another ID, so it fits none. */
  private static String key(JsonNode name) {
    return name.isTextual() || name.isIntegralNumber() ? UserId.keyOf(name.asText()) : "";
  }

  Map<Integer, String> reasons() {
    return reasons;
  }

  boolean hasOutsider() {
    return outsider;
  }

  boolean isAmbiguous() {
    return ambiguous;
  }
}
