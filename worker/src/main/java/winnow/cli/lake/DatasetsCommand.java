package winnow.cli.lake;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.Datasets;
import winnow.lake.Lake;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

@Command(
    name = "datasets",
    description = "List the lake's tables: their columns, sources, newest dates and lag.",
    footer = "  winnow datasets --format json")
public final class DatasetsCommand extends Subcommand {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    Config config = config();
    try (Lake lake = new Lake(config.requireLake().settings(), config.clock())) {
      List<Datasets.Dataset> datasets =
          new Datasets(lake, Set.copyOf(topicsInKafka(lake)), config.today()).list();
      if (format == Format.JSON) {
        terminal().out().println(Json.write(datasets));
      } else if (datasets.isEmpty()) {
        say(
            "The lake %s has no tables yet. `winnow archive --wait` makes them."
                .formatted(lake.store().url()));
      } else {
        datasets.forEach(this::show);
      }
      return Exit.DONE;
    }
  }

  private List<String> topicsInKafka(Lake lake) {
    try {
      return lake.topics();
    } catch (KafkaUnavailableException e) {
      terminal().note(e.getMessage() + " Lag is shown as the last pass left it.");
      return List.of();
    }
  }

  private void show(Datasets.Dataset dataset) {
    say(dataset.table() + ", from " + dataset.source() + ", at " + dataset.location());
    say("  Newest date: " + newest(dataset));
    if (!dataset.lostDates().isEmpty()) {
      say(
          "  Kafka lost records before they were copied. These dates may lack them: "
              + dataset.lostDates().stream().map(String::valueOf).collect(joining(", "))
              + ".");
    }
    if (dataset.lag() != null) {
      say(
          "  Lag: %s. The last pass began at %s."
              .formatted(Text.count(dataset.lag(), "offset"), dataset.updatedAt()));
    }
    say("  Columns: " + columns(dataset.columns()));
  }

  private static String newest(Datasets.Dataset dataset) {
    if (dataset.newestDate() == null) {
      return "none yet.";
    }
    if (dataset.complete()) {
      return dataset.newestDate()
          + (dataset.onTime() ? ", complete and on time." : ", complete but late.");
    }
    return dataset.newestDate()
        + ", not complete."
        + (dataset.newestCompleteDate() == null
            ? ""
            : " The newest complete date is " + dataset.newestCompleteDate() + ".");
  }

  static String columns(List<Datasets.ColumnInfo> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }
}
