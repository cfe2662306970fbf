package winnow.cli.collect;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ListFileArgument;
import winnow.cli.support.OnSignal;
import winnow.config.Config;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.RecentFiles;
import winnow.ledger.store.ListKind;
import winnow.operations.BadInputException;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

@Command(
    name = "collect",
    description = "Collect from the users given, or from those in a file.",
    footer = {"  winnow collect 1 2 3 --wait", "  winnow collect --file march.csv --dry-run"})
public final class CollectCommand extends StartCommand {
  @Parameters(paramLabel = "IDS", description = "User IDs.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "JSON, one ID a line, or a table with a user_id column.")
  private @Nullable Path file;

  @Override
  public Integer call() {
    if (ids.isEmpty() == (file == null)) {
      throw new BadInputException("Give user IDs or --file, and not both.");
    }
    Config config = config();
    LocalDate date = date(config);
    String key = CollectionJob.newKey(date);
    ListHeader header =
        CollectionJob.header(config, "collect-" + key, ListKind.GIVEN, date, starter(config));
    if (file == null) {
      List<JsonNode> entries = ids.stream().map(id -> UserId.typed(id).json()).toList();
      return run(
          config,
          new CollectionJob(
              header,
              () -> Elements.of(entries::forEach),
              starter -> starter.collect(key, date, entries)));
    }
    try (ListFileArgument list = new ListFileArgument(file, config.entryRules())) {
      try (OnSignal unused = OnSignal.run(() -> terminal().note("Stopped. Nothing was sent."))) {
        List<String> ignored = list.check("Nothing was sent. " + file).ignoredColumns();
        if (!ignored.isEmpty()) {
          terminal()
              .note(
                  "Only IDs are sent, since provider.request is not set. Not read: "
                      + String.join(", ", ignored)
                      + ".");
        }
        if (!hasDate() && config.hasLedger()) {
          refuseIfSentOnAnotherDate(config, list.feed(), date);
        }
      }
      return run(config, CollectionJob.stored(config, header, Elements.of(list.feed())));
    }
  }

  private void refuseIfSentOnAnotherDate(Config config, Feed feed, LocalDate today) {
    try (Ledger ledger = config.openLedger()) {
      var repeat =
          new RecentFiles(ledger).repeatedIn(feed, config.entryRules(), today).orElse(null);
      if (repeat != null) {
        throw new BadInputException(
            ("Nothing was sent. In %s, %s of %s with no reference are for users of a file of the last week:"
                    + " %s, which was due on %s. To finish or correct that collection, add --date %5$s."
                    + " If these users owe again today, add --date %s.")
                .formatted(
                    file,
                    Text.number(repeat.repeated()),
                    Text.entries(repeat.entries()),
                    repeat.earlier().workflowId(),
                    repeat.earlier().dueDate(),
                    today));
      }
    }
  }
}
