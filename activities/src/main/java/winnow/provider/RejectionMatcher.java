package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.References;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Finds the entries of a call that a name stands for: a name in a refusal, or one that a person
 * typed.
 */
public final class RejectionMatcher {
  /**
   * Reasons are cut short only after secrets are blanked, since a token that was cut would not be
   * found.
   */
  private static final int LONGEST_REASON = 32 << 10;

  private final List<Debit> call;
  private final Map<String, List<Integer>> byUser = new HashMap<>();
  private final Map<String, Integer> byReference = new HashMap<>();
  private final Map<DebitId, Integer> byDebitId = new HashMap<>();
  private final Map<Integer, String> reasons = new TreeMap<>();
  private boolean unknownEntry;
  private boolean ambiguous;
  private boolean byIndexAlone;

  public RejectionMatcher(CallEntries entries) {
    this.call = entries.debits();
    for (int index = 0; index < call.size(); index++) {
      Debit debit = call.get(index);
      byUser.computeIfAbsent(debit.entry().userKey(), user -> new ArrayList<>(1)).add(index);
      if (debit.entry().reference() != null) {
        byReference.put(debit.entry().reference(), index);
      }
      if (debit.id() != null) {
        byDebitId.put(debit.id(), index);
      }
    }
  }

  /** The indexes of the entries that have this text as their user's ID, reference or debit ID. */
  public Set<Integer> matching(String typed) {
    Set<Integer> matches = new TreeSet<>(byUser.getOrDefault(UserId.keyOf(typed), List.of()));
    matches.addAll(withReference(typed));
    matches.addAll(withDebitId(typed));
    return matches;
  }

  /** A name stands for the entries that fit each of its index, debit_id, reference and user_id. */
  void add(JsonNode name) {
    List<List<Integer>> fitting = new ArrayList<>();
    if (name.hasNonNull("index")) {
      fitting.add(withIndex(name.path("index")));
    }
    if (name.hasNonNull("debit_id")) {
      fitting.add(withDebitId(text(name.path("debit_id"))));
    }
    if (name.hasNonNull("reference")) {
      fitting.add(withReference(text(name.path("reference"))));
    }
    if (name.hasNonNull("user_id")) {
      fitting.add(byUser.getOrDefault(UserId.keyOf(text(name.path("user_id"))), List.of()));
    }
    List<Integer> matches =
        fitting.isEmpty()
            ? List.of()
            : fitting.get(0).stream()
                .filter(index -> fitting.stream().allMatch(fit -> fit.contains(index)))
                .toList();
    unknownEntry |= matches.isEmpty();
    ambiguous |= matches.size() > 1;
    // Beside a field that only one entry has, an index in the wrong order would match nobody.
    byIndexAlone |=
        name.hasNonNull("index")
            && fitting.stream().skip(1).noneMatch(fit -> fit.size() == 1 && !matches.isEmpty());
    JsonNode reason = name.path("reason");
    String text =
        Text.line(
            reason.isContainerNode() ? Json.write(reason) : reason.asText(""), LONGEST_REASON);
    matches.forEach(
        index -> reasons.merge(index, text, (first, next) -> first.isEmpty() ? next : first));
  }

  private List<Integer> withIndex(JsonNode index) {
    boolean inCall =
        index.canConvertToExactIntegral()
            && index.canConvertToInt()
            && index.asInt() >= 0
            && index.asInt() < call.size();
    return inCall ? List.of(index.asInt()) : List.of();
  }

  private List<Integer> withReference(String reference) {
    return Stream.ofNullable(byReference.get(References.keyOf(reference))).toList();
  }

  private List<Integer> withDebitId(String id) {
    return DebitId.parse(id).map(byDebitId::get).stream().toList();
  }

  /** A number that went through floating point may have become another ID, so it fits none. */
  private static String text(JsonNode name) {
    return name.isTextual() || name.isIntegralNumber() ? name.asText() : "";
  }

  Map<Integer, String> reasons() {
    return reasons;
  }

  /** What is wrong with the names, if anything. */
  @Nullable String flaw(boolean othersCharged) {
    if (unknownEntry) {
      return "names somebody outside the call";
    } else if (reasons.isEmpty()) {
      return "names nobody";
    }
    return ambiguous && othersCharged ? "has a name that fits several entries" : null;
  }

  /** Whether some name rests on its index being in the call's order. */
  boolean reliesOnOrder() {
    return byIndexAlone;
  }
}
