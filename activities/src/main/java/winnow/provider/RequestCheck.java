package winnow.provider;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.provider.RequestScan.Mention;

/**
 * Looks for every entry of a call in the request that was built for it. A request that dropped or
 * merged an entry must not be sent, because a success would record that entry as collected.
 *
 * <p>The request needs a list with one item for each entry, or else each entry's name as a whole
 * value or key. Either can hold by chance: a constant list may have that length, and an amount may
 * equal an ID. So unless a list plainly names the entries, the request is built again without the
 * entries that are likeliest to be missing. It must get smaller each time.
 */
final class RequestCheck {
  private static final int MOST_REBUILDS = 8;

  private final JsonNode body;
  private final List<EntryNames> entries;
  private final @Nullable String key;
  private final RequestScan scan;
  private final Map<String, Long> timesMentioned;

  /** {@code key} is the idempotency key if the body must hold it, and null otherwise. */
  RequestCheck(JsonNode body, List<EntryNames> entries, @Nullable String key) {
    this.body = body;
    this.key = key;
    this.entries = entries;
    this.scan = new RequestScan(body, entries, key);
    timesMentioned = counts(scan.mentions.stream().map(Mention::name));
  }

  /**
   * Why the request must not be sent, in words that hold no entry's data.
   *
   * @param requestWithout builds the request without the entry at that index, or gives nothing if
   *     the expression then fails. It is called at most 8 times, and for most requests never.
   */
  Optional<String> problem(IntFunction<Optional<JsonNode>> requestWithout) {
    if (!scan.hasFullList && namesInBody().isEmpty()) {
      return Optional.of(
          ("provider.request does not hold every entry. The call has %,d, but the request has no"
                  + " list with an item for each, and does not give each one's reference, debit_id"
                  + " or user_id as a whole value.")
              .formatted(entries.size()));
    }
    if (!scan.hasNamingList && scan.hasRepeatingList) {
      return Optional.of(
          "provider.request holds an entry more than once, so the provider could charge it twice."
              + " Look for a part of the expression that gives several values for one entry.");
    }
    if (!scan.hasNamingList
        && likeliestToBeMissing()
            .anyMatch(index -> requestWithout.apply(index).filter(this::isNoSmaller).isPresent())) {
      return Optional.of(
          "provider.request does not hold every entry. It drops one or merges it with another:"
              + " the request is just as large without that entry.");
    }
    return key == null || scan.hasKey
        ? Optional.empty()
        : Optional.of(
            "provider.request does not put $key in the body, and provider.idempotency has no"
                + " header, so the provider could not recognise a resend.");
  }

  /** Whether the request can be seen to have its entries in another order than the call. */
  boolean isReordered() {
    List<String> expected = namesInBody().orElse(List.of());
    int inOrder = 0;
    for (Mention mention : scan.mentions) {
      if (inOrder < expected.size() && expected.get(inOrder).equals(mention.name())) {
        inOrder++;
      }
    }
    // The body may name the entries twice, as in {ids: [...], debits: [...]}, and sort only one.
    return inOrder < expected.size()
        || scan.mentions.stream()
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

  /** Each way in which a request may name the whole call: one name for each entry, in order. */
  private Stream<List<String>> spellings() {
    return Stream.<Function<EntryNames, String>>of(
            EntryNames::debitId, EntryNames::referenceOrUser, EntryNames::userId)
        .map(name -> entries.stream().map(name).toList());
  }

  private Optional<List<String>> namesInBody() {
    return spellings().filter(this::areAllMentioned).findFirst().or(this::mixedNamesInBody);
  }

  /** Some entries may go by one kind of name, and the rest by another. */
  private Optional<List<String>> mixedNamesInBody() {
    Map<String, Long> timesInCall = scan.timesInCall;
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

  private long timesMentioned(String name) {
    return timesMentioned.getOrDefault(name, 0L);
  }

  /**
   * A name weighs little under a field that holds few names, as where an amount equals an ID, and
   * the entries that share a name share its weight.
   */
  private Stream<Integer> likeliestToBeMissing() {
    Map<Mention, Long> repeats = counts(scan.mentions.stream());
    Map<String, Long> namesUnderField = counts(repeats.keySet().stream().map(Mention::field));
    Map<String, Long> timesInCall = scan.timesInCall;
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
    return entries.size() == 1
        ? without.equals(body)
        : RequestScan.size(without) == RequestScan.size(body);
  }

  private static <T> Map<T, Long> counts(Stream<T> values) {
    return values.collect(groupingBy(value -> value, counting()));
  }
}
