package winnow.lake;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.export.LedgerTables;
import winnow.lake.store.LakeException;
import winnow.lake.table.Catalog;
import winnow.lake.table.Table;
import winnow.lake.topics.KafkaTopics;
import winnow.lake.topics.TopicColumns;
import winnow.lake.topics.TopicState;

/**
 * Lists what a lake holds, for somebody who looks for a table or asks whether it is up to date.
 *
 * @param liveTopics those in Kafka now. The lag of any other is as the last pass left it.
 */
public record Datasets(Lake lake, Set<String> liveTopics, LocalDate today) {
  /**
   * One table.
   *
   * @param newestDate null if it has no rows yet. A topic's is never in the future.
   * @param complete of that date, as are {@code onTime} and {@code lost}
   * @param lostDates all dates that may lack records, because Kafka lost them before they were
   *     copied
   * @param newestCompleteDate null if none of its last dates is complete
   * @param lag how many offsets of a topic are yet to be copied. Null for the ledger's tables.
   * @param updatedAt when a topic's last pass began, or a ledger's newest date was exported
   */
  public record Dataset(
      String table,
      String source,
      String location,
      List<ColumnInfo> columns,
      @Nullable LocalDate newestDate,
      boolean complete,
      boolean onTime,
      boolean lost,
      List<LocalDate> lostDates,
      @Nullable LocalDate newestCompleteDate,
      @Nullable Long lag,
      @Nullable String updatedAt) {}

  public record ColumnInfo(String name, String type, String description) {
    public static List<ColumnInfo> of(Table<?> table) {
      return table.columns().stream()
          .map(column -> new ColumnInfo(column.name(), column.type().ddl(), column.description()))
          .toList();
    }
  }

  private static final int DATES_SEARCHED = 14;

  public List<Dataset> list() {
    Catalog catalog = Catalog.read(lake.store());
    List<Dataset> found = new ArrayList<>();
    if (!catalog.markets().isEmpty()) {
      String source =
          "the ledger of "
              + catalog.markets().stream().map(Catalog.Market::taskQueue).collect(joining(", "));
      for (Table<?> table : LedgerTables.definitions()) {
        found.add(describe(table, source, LocalDate.MAX, Optional.empty(), null));
      }
    }
    new TreeMap<>(catalog.topics())
        .forEach((topic, entry) -> found.add(describeTopic(topic, entry)));
    return found;
  }

  private Dataset describeTopic(String topic, Catalog.Topic entry) {
    Optional<TopicState> state = TopicState.file(lake.store(), topic).read();
    return describe(
        TopicColumns.definition(topic, entry),
        "the Kafka topic " + topic,
        today,
        state,
        state
            .filter(known -> known.checkedAt() != null)
            .map(known -> lag(topic, known))
            .orElse(null));
  }

  private long lag(String topic, TopicState state) {
    if (!liveTopics.contains(topic)) {
      return state.lag();
    }
    try {
      KafkaTopics.Description now = lake.kafka().describe(topic);
      long ends = lake.kafka().endOffsets(now).stream().mapToLong(Long::longValue).sum();
      return Math.max(0, ends - (now.id().equals(state.topicId()) ? state.copiedOffsets() : 0));
    } catch (KafkaUnavailableException | LakeException e) {
      return state.lag();
    }
  }

  private Dataset describe(
      Table<?> table,
      String source,
      LocalDate latest,
      Optional<TopicState> state,
      @Nullable Long lag) {
    List<LocalDate> dates = new ArrayList<>(table.dates(lake.store()));
    dates.removeIf(date -> date.isAfter(latest));
    List<LocalDate> lostDates =
        dates.stream()
            .filter(date -> state.filter(known -> known.mayLack(date)).isPresent())
            .toList();
    Collections.reverse(dates);
    JsonNode newest = dates.isEmpty() ? MissingNode.getInstance() : manifest(table, dates.get(0));
    return new Dataset(
        table.name(),
        source,
        lake.store().url() + "/" + table.folder() + "/",
        ColumnInfo.of(table),
        dates.isEmpty() ? null : dates.get(0),
        newest.path("complete").asBoolean(),
        newest.path("on_time").asBoolean(),
        newest.path("lost").asBoolean(),
        lostDates,
        dates.stream()
            .limit(DATES_SEARCHED)
            .filter(date -> manifest(table, date).path("complete").asBoolean())
            .findFirst()
            .orElse(null),
        lag,
        state
            .map(TopicState::checkedAt)
            .map(String::valueOf)
            .orElse(newest.findPath("exported_at").asText(null)));
  }

  private JsonNode manifest(Table<?> table, LocalDate date) {
    return table
        .manifest(lake.store(), date, JsonNode.class)
        .read()
        .orElse(MissingNode.getInstance());
  }
}
