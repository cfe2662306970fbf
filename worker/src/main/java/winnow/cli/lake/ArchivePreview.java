package winnow.cli.lake;

import java.util.List;
import java.util.Map;
import winnow.cli.support.Exit;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.config.LakeConfig;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.Datasets;
import winnow.lake.Lake;
import winnow.lake.export.LedgerTables;
import winnow.lake.store.LakeException;
import winnow.lake.table.Catalog;
import winnow.lake.table.Table;
import winnow.lake.topics.TopicSample;
import winnow.lake.topics.TopicTable;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * What {@code archive --dry-run} shows. It reads Kafka and the lake's catalog, and writes nothing.
 */
record ArchivePreview(Terminal terminal, Config config) {
  private static final int RECORDS_SHOWN = 3;
  private static final int LONGEST_RECORD = 2000;

  int show(LakeConfig settings) {
    try (Lake lake = new Lake(settings.settings(), config.clock())) {
      if (config.collects()) {
        LedgerTables.definitions().forEach(table -> showTable(lake, table, "the ledger"));
      }
      List<String> topics = lake.topics();
      Catalog catalog = lake.withTopics(Catalog.read(lake.store()), topics);
      int code = Exit.DONE;
      for (String topic : topics) {
        try {
          TopicTable table = lake.table(catalog, topic);
          // The sample comes first, since Avro's columns come from its records.
          List<Map<String, Object>> sample =
              TopicSample.of(lake.kafka(), topic, table, RECORDS_SHOWN);
          showTable(lake, table.definition(), "the Kafka topic " + topic);
          sample.forEach(row -> terminal.say("  " + Text.line(Json.write(row), LONGEST_RECORD)));
        } catch (LakeException | KafkaUnavailableException e) {
          terminal.say("FAILED  " + topic + ": " + e.getMessage());
          code = Exit.FAILED;
        }
      }
      terminal.say(Text.count(topics.size(), "topic") + " would be copied. Nothing was written.");
      return code;
    }
  }

  private void showTable(Lake lake, Table<?> table, String source) {
    terminal.say(
        "%s, from %s, at %s/%s/"
            .formatted(table.name(), source, lake.store().url(), table.folder()));
    terminal.say("  " + DatasetsCommand.columns(Datasets.ColumnInfo.of(table)));
  }
}
