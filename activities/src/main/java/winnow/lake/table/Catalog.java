package winnow.lake.table;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;

/**
 * What the lake holds, as it is recorded in the lake. Names are given once and never change, so a
 * query keeps its meaning whatever is added later.
 *
 * @param markets the ledgers that export here. Each one's files are numbered by its place.
 * @param topics by the topic's name
 */
public record Catalog(List<Market> markets, Map<String, Topic> topics) {
  public static final Catalog EMPTY = new Catalog(List.of(), Map.of());

  /** A ledger is known by its task queue, and by when it was made if that queue is renamed. */
  public record Market(String taskQueue, Instant ledgerCreatedAt) {}

  /**
   * A topic's table.
   *
   * @param fields its Protobuf columns, or null if it has never been decoded
   */
  public record Topic(String table, @Nullable List<Field> fields) {}

  /** A top-level Protobuf field and its column. */
  public record Field(String name, String protobufType, String column, ColumnType type) {}

  public static JsonFile<Catalog> file(Store store) {
    return new JsonFile<>(store, "_winnow/catalog.json", Catalog.class);
  }

  public static Catalog read(Store store) {
    return file(store).read().orElse(EMPTY);
  }

  public Catalog with(Market market) {
    List<Market> all = new ArrayList<>(markets);
    int place = placeOf(market);
    if (place == all.size()) {
      all.add(market);
    } else {
      all.set(place, market);
    }
    return new Catalog(all, topics);
  }

  /** The market's place, or the next free one. */
  public int placeOf(Market market) {
    return IntStream.concat(
            IntStream.range(0, markets.size())
                .filter(at -> markets.get(at).taskQueue().equals(market.taskQueue())),
            IntStream.range(0, markets.size())
                .filter(at -> markets.get(at).ledgerCreatedAt().equals(market.ledgerCreatedAt())))
        .findFirst()
        .orElse(markets.size());
  }
}
