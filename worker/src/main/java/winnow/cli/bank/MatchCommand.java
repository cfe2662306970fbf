package winnow.cli.bank;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.db.Ledger;
import winnow.operations.ReturnMatching;
import winnow.workflows.format.Text;

@Command(
    name = "match",
    description =
        "Say which debit an unmatched return is about. With no LINE, list those that wait.",
    footer = {
      "  winnow match 7 --debit W3K9F0Q2ZT8000X",
      "  winnow match 8 --ignore --note 'not ours'"
    })
public final class MatchCommand extends Subcommand {
  static final int MOST_SHOWN = 1000;

  @Parameters(
      paramLabel = "LINE",
      arity = "0..1",
      description = "The number that reconcile gave the bank's line.")
  private @Nullable Long line;

  @Option(
      names = "--debit",
      paramLabel = "ID",
      description = "The debit that came back. It may then be sent again.")
  private @Nullable String debit;

  @Option(names = "--ignore", description = "The line is about no debit, or tells nothing new.")
  private boolean ignore;

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    if (line == null && (debit != null || ignore)) {
      throw new BadInputException("Give the number of the line. `winnow match` lists them.");
    }
    try (Ledger ledger = config().openExistingLedger()) {
      terminal().note("Ledger: " + ledger.name());
      if (line == null) {
        return list(ledger);
      }
      say(new ReturnMatching(ledger).decide(line, debit, ignore, actor.act()));
      return Exit.DONE;
    }
  }

  private int list(Ledger ledger) {
    long count = ledger.read(UnmatchedReturns::count);
    ledger
        .read(tx -> UnmatchedReturns.oldest(tx, MOST_SHOWN))
        .forEach(waiting -> say(waiting.describe()));
    say(
        count == 0
            ? "No return is unmatched."
            : Text.count(count, "unmatched return") + " in all.");
    return count == 0 ? Exit.DONE : Exit.ATTENTION;
  }
}
