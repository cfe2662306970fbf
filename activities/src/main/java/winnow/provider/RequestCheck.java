package winnow.provider;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.workflows.UserId;

/**
 * Looks for every entry of a call in the request that was built for it. A request that dropped or
 * merged an entry must not be sent, because a success would record that entry as collected.
 *
 * <p>The request needs a list with one item for each entry, or else each entry's name as a whole
 * value or key. Either can hold by chance: a constant list may have that length, and an amount may
 * equal an ID. So unless a list plainly names the entries, the request is built again without the
 * entries that are likeliest to be missing. It must get smaller each time.
 */
public final class RequestCheck {
  private static final int MOST_REBUILDS = 8;

  /** What a request may call one entry. */
  public record Names(String userId, @Nullable String reference, String debitId) {
    private String referenceOrUser() {
      return reference == null ? userId : reference;
    }

    /** The most particular comes first. */
    private Stream<String> all() {
      return Stream.of(debitId, referenceOrUser(), userId);
    }
  }

  /** A name of some entry in the body, and the field that it stands under. */
  private record Mention(String name, String field) {}

  private final JsonNode body;
  private final List<Names> entries;
  private final @Nullable String key;
  private final Set<String> names = new HashSet<>();
  private final List<Mention> mentions = new ArrayList<>();
  private final Map<String, Long> timesMentioned;
  private boolean hasKey;
  private boolean hasFullList;

  /** Whether a list has an item for each entry that names that entry. */
  private boolean hasNamingList;

  /** Whether a list has more items than the call has entries, and some entry is in too many. */
  private boolean hasRepeatingList;

  /** {@code key} is the idempotency key if the body must hold it, and null otherwise. */
  public RequestCheck(JsonNode body, List<Names> entries, @Nullable String key) {
    this.body = body;
    this.key = key;
    this.entries = entries.stream().map(RequestCheck::comparable).toList();
    this.entries.forEach(entry -> entry.all().forEach(names::add));
    scan(body, "");
    timesMentioned = counts(mentions.stream().map(Mention::name));
  }

  /**
   * Why the request must not be sent, in words that hold no entry's data.
   *
   * @param requestWithout builds the request without the entry at that index, or gives nothing if
   *     the expression then fails. It is called at most 8 times, and for most requests never.
   */
  public Optional<String> problem(IntFunction<Optional<JsonNode>> requestWithout) {
    if (!hasFullList && namesInBody().isEmpty()) {
      return Optional.of(
          ("provider.request does not hold every entry. The call has %,d, but the request has no"
                  + " list with an item for each, and does not give each one's reference, debit_id"
                  + " or user_id as a whole value.")
              .formatted(entries.size()));
    }
    if (!hasNamingList && hasRepeatingList) {
      return Optional.of(
          "provider.request holds an entry more than once, so the provider could charge it twice."
              + " Look for a part of the expression that gives several values for one entry.");
    }
    if (!hasNamingList
        && likeliestToBeMissing()
            .anyMatch(index -> requestWithout.apply(index).filter(this::isNoSmaller).isPresent())) {
      return Optional.of(
          "provider.request does not hold every entry. It drops one or merges it with another:"
              + " the request is just as large without that entry.");
    }
    return key == null || hasKey
        ? Optional.empty()
        : Optional.of(
            "provider.request does not put $key in the body, and provider.idempotency has no"
                + " header, so the provider could not recognise a resend.");
  }

  /** Whether the request can be seen to have its entries in another order than the call. */
  public boolean isReordered() {
    List<String> expected = namesInBody().orElse(List.of());
    int inOrder = 0;
    for (Mention mention : mentions) {
      if (inOrder < expected.size() && expected.get(inOrder).equals(mention.name())) {
        inOrder++;
      }
    }
    // The body may name the entries twice, as in {ids: [...], debits: [...]}, and sort only one.
    return inOrder < expected.size()
        || mentions.stream()
            .collect(groupingBy(Mention::field, mapping(Mention::name, toList())))
            .values()
            .stream()
            .anyMatch(this::isShuffled);
  }

  private boolean isShuffled(List<String> field) {
    return field.size() == entries.size()
        && spellings().noneMatch(field::equals)
        && spellings().anyMatch(each -> counts(each.stream()).equals(counts(field.stream())));
  }

  /** The paths, such as {@code .debits[].mandate}, that are null wherever they occur. */
  public List<String> nullFields() {
    Map<String, Boolean> alwaysNull = new LinkedHashMap<>();
    findNulls(body, "", alwaysNull);
    return alwaysNull.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(field -> field.getKey().startsWith(".") ? field.getKey() : "." + field.getKey())
        .toList();
  }

  private void findNulls(JsonNode value, String path, Map<String, Boolean> alwaysNull) {
    alwaysNull.merge(path, value.isNull(), Boolean::logicalAnd);
    if (value.isArray()) {
      value.forEach(item -> findNulls(item, path + "[]", alwaysNull));
    }
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      String step = names.contains(comparable(field.getKey())) ? "[]" : "." + field.getKey();
      findNulls(field.getValue(), path + step, alwaysNull);
    }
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
    Map<String, Long> timesInCall = timesInCall();
    return itemsWithName.entrySet().stream()
        .anyMatch(name -> name.getValue() > timesInCall.getOrDefault(name.getKey(), 1L));
  }

  private boolean isMentioned(Names entry, int since) {
    return mentions.subList(since, mentions.size()).stream()
        .anyMatch(mention -> entry.all().anyMatch(mention.name()::equals));
  }

  private boolean note(String text, String field) {
    // Inside a longer value, such as "winnow-KEY", the key is still the same in each resend.
    hasKey |= key != null && text.contains(key);
    String name = comparable(text);
    return names.contains(name) && mentions.add(new Mention(name, field));
  }

  /** Each way in which a request may name the whole call: one name for each entry, in order. */
  private Stream<List<String>> spellings() {
    return Stream.<Function<Names, String>>of(Names::debitId, Names::referenceOrUser, Names::userId)
        .map(name -> entries.stream().map(name).toList());
  }

  private Optional<List<String>> namesInBody() {
    return spellings().filter(this::areAllMentioned).findFirst().or(this::mixedNamesInBody);
  }

  /** Some entries may go by one kind of name, and the rest by another. */
  private Optional<List<String>> mixedNamesInBody() {
    Map<String, Long> timesInCall = timesInCall();
    List<String> found =
        entries.stream()
            .flatMap(
                entry ->
                    entry
                        .all()
                        .filter(name -> timesMentioned(name) >= timesInCall.getOrDefault(name, 1L))
                        .limit(1))
            .toList();
    return found.size() == entries.size() ? Optional.of(found) : Optional.empty();
  }

  private boolean areAllMentioned(List<String> spelling) {
    return counts(spelling.stream()).entrySet().stream()
        .allMatch(name -> timesMentioned(name.getKey()) >= name.getValue());
  }

  private Map<String, Long> timesInCall() {
    return counts(entries.stream().flatMap(entry -> entry.all().distinct()));
  }

  private long timesMentioned(String name) {
    return timesMentioned.getOrDefault(name, 0L);
  }

  /**
   * A name weighs little under a field that holds few names, as where an amount equals an ID, and
   * the entries that share a name share its weight.
   */
  private Stream<Integer> likeliestToBeMissing() {
    Map<Mention, Long> repeats = counts(mentions.stream());
    Map<String, Long> namesUnderField = counts(repeats.keySet().stream().map(Mention::field));
    Map<String, Long> timesInCall = timesInCall();
    Map<String, Double> weights = new HashMap<>();
    repeats.forEach(
        (mention, times) -> {
          double share = Math.min(1, (double) times / timesInCall.getOrDefault(mention.name(), 1L));
          weights.merge(
              mention.name(),
              share * namesUnderField.getOrDefault(mention.field(), 0L),
              Double::sum);
        });
    double[] evidence =
        entries.stream()
            .mapToDouble(
                entry ->
                    entry.all().distinct().mapToDouble(n -> weights.getOrDefault(n, 0.0)).sum())
            .toArray();
    return IntStream.range(0, entries.size())
        .boxed()
        .sorted(comparingDouble(index -> evidence[index]))
        .limit(MOST_REBUILDS);
  }

  /** A request for one entry may have a fixed shape, so there it need only change. */
  private boolean isNoSmaller(JsonNode without) {
    return entries.size() == 1 ? without.equals(body) : size(without) == size(body);
  }

  /** How many keys and values it has, not counting nulls. */
  private static long size(JsonNode value) {
    long size = value.isObject() ? value.size() : value.isArray() || value.isNull() ? 0 : 1;
    for (JsonNode part : value) {
      size += size(part);
    }
    return size;
  }

  private static <T> Map<T, Long> counts(Stream<T> values) {
    return values.collect(groupingBy(value -> value, counting()));
  }

  private static Names comparable(Names entry) {
    return new Names(
        comparable(entry.userId()),
        entry.reference() == null ? null : comparable(entry.reference()),
        entry.debitId());
  }

  /** The request has a name as it came, and the ledger has it as it is compared. */
  private static String comparable(String name) {
    return UserId.keyOf(Normalizer.normalize(name.strip(), Normalizer.Form.NFC));
  }
}
