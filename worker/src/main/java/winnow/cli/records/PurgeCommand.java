package winnow.cli.records;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.config.LakeConfig;
import winnow.lake.export.LedgerExport;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.ledger.db.Ledger;
import winnow.ledger.retention.Purge;
import winnow.ledger.retention.SqliteVacuum;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.workflows.format.Text;

@Command(
    name = "purge",
    description =
        "Remove the personal data of lists that finished before a date. It cannot be undone.",
    footer = {
      "  winnow purge --before 2026-01-01 --dry-run",
      "  winnow purge --before 2026-01-01 --note 'retention: one year'"
    })
public final class PurgeCommand extends Subcommand {
  @Option(
      names = "--before",
      required = true,
      paramLabel = "DATE",
      description = "Today at the latest. Lists dated before it are refused from then on.")
  private @Nullable LocalDate before;

  @Option(names = "--dry-run", description = "Say what would be removed, and change nothing.")
  private boolean dryRun;

  @Option(
      names = "--vacuum",
      description = "Rewrite a SQLite ledger however large it is. Nothing is collected meanwhile.")
  private boolean vacuum;

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Act act = actor.act();
    Config config = config();
    Optional<String> lakeUrl = config.lake().map(LakeConfig::location);
    try (Ledger ledger = config.openLedger()) {
      terminal().note("Ledger: " + ledger.name());
      Purge purge = new Purge(ledger, requireNonNull(before));
      show(dryRun ? purge.preview() : purge.run(act));
      int lake = lakeUrl.map(url -> purgeLake(url, ledger, config.taskQueue())).orElse(Exit.DONE);
      return dryRun ? Exit.DONE : Math.max(lake, removeDeletedData(new SqliteVacuum(ledger)));
    } catch (Purge.RefusedException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }

  private int purgeLake(String url, Ledger ledger, String taskQueue) {
    say("Kafka topics in the lake are not touched. Only lake.keep deletes those.");
    try (Store store = Store.at(url)) {
      if (dryRun) {
        say("Would delete the purged outcomes from the lake " + store.url() + ".");
      } else {
        int dates = new LedgerExport(ledger, store, taskQueue).applyPurge();
        say(
            "Deleted the purged outcomes of "
                + Text.count(dates, "date")
                + " from the lake "
                + store.url()
                + ".");
      }
      return Exit.DONE;
    } catch (LakeException e) {
      say(
          e.getMessage()
              + " It still has the purged outcomes. The next pass deletes them, and so does running this again.");
      return Exit.ATTENTION;
    }
  }

  private int removeDeletedData(SqliteVacuum files) {
    if (vacuum || files.isQuickToRewrite()) {
      files.rewrite();
    } else {
      say(
          "The ledger's file may keep stray bytes of purged rows. Add --vacuum, at a quiet time, to rewrite it.");
    }
    if (files.emptyLog()) {
      return Exit.DONE;
    }
    say(
        "A long read of the ledger keeps purged data in its files. Run this again when that has ended.");
    return Exit.ATTENTION;
  }

  private void show(Purge.Scope scope) {
    say(
        "%s %s of %s with their requests and replies, %s and %s."
            .formatted(
                dryRun ? "Would purge" : "Purged",
                Text.entries(scope.entries()),
                Text.count(scope.lists(), "list"),
                Text.count(scope.events(), "delivered event"),
                Text.count(scope.drafts(), "half-stored list")));
    say("A list dated before " + before + (dryRun ? " would be" : " is") + " refused from now on.");
    if (scope.listsKept() > 0) {
      say(
          "Kept: "
              + Text.count(scope.listsKept(), "older list")
              + ", finished or charged on or after that date, contradicted by a late reply, or copied from a list that is kept.");
    }
    if (scope.eventsKept() > 0) {
      say(
          "Kept: "
              + Text.count(scope.eventsKept(), "undelivered event")
              + ", which may name users. Purge again after delivery.");
    }
    say(
        "The ledger keeps totals, decisions, holds in force, and collected references without their users.");
    say(
        "Temporal's history keeps IDs, reasons, notes and hand-started inputs until the namespace's retention ends.");
    say("Exports outside the lake, saved reports and backups are not touched.");
  }
}
