package winnow.lake.table;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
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
   * @param fields its Protobuf and Avro columns, or null if it has never been decoded
   */
  public record Topic(String table, @Nullable List<Field> fields) {
    public List<Field> decodedFields() {
      return fields == null ? List.of() : fields;
    }
  }

  /** A top-level field and its column. It has either a Protobuf type or an Avro type. */
  public record Field(
      String name,
      @Nullable String protobufType,
      @Nullable String avroType,
      String column,
      ColumnType type) {
    public Field inColumn(String freeName) {
      return new Field(name, protobufType, avroType, freeName, type);
    }

    /** The place of the column for a field of this name and type, or -1 if there is none. */
    public int placeIn(List<Field> columns) {
      for (int place = 0; place < columns.size(); place++) {
        Field other = columns.get(place);
        if (name.equals(other.name)
            && Objects.equals(protobufType, other.protobufType)
            && Objects.equals(avroType, other.avroType)) {
          return place;
        }
      }
      return -1;
    }
  }

  public static JsonFile<Catalog> file(Store store) {
    return new JsonFile<>(store, "_winnow/catalog.json", Catalog.class);
  }

  public static Catalog read(Store store) {
    return file(store).read().orElse(EMPTY);
  }

  public Catalog with(String topic, Topic entry) {
    Map<String, Topic> all = new TreeMap<>(topics);
    all.put(topic, entry);
    return new Catalog(markets, all);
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
