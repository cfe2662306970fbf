package winnow.cli.bank;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.ledger.bank.StatementNames;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.db.Ledger;
import winnow.operations.BadInputException;
import winnow.operations.ReturnMatching;
import winnow.workflows.format.Text;

@Command(
    name = "match",
    description =
        "Decide an unmatched return, or a bank line in question. With no LINE, list those that wait.",
    footer = {
      "  winnow match 7 --debit W3K9F0Q2ZT8000X",
      "  winnow match 8 --debit W3K9F0Q2ZT8000X --settled",
      "  winnow match --statement savings.xml --ignore --note 'another account'"
    })
public final class MatchCommand extends Subcommand {
  static final int MOST_SHOWN = 1000;
  private static final int LEAST_OF_A_STATEMENT = 20;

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

  @Option(
      names = "--settled",
      description = "With --debit: its money is there, which undoes a return.")
  private boolean settled;

  @Option(
      names = "--statement",
      paramLabel = "NAME",
      description = "With --ignore, in place of LINE: all this file's lines that stop no debt.")
  private @Nullable String statement;

  @Option(names = "--ignore", description = "The line is about no debit, or tells nothing new.")
  private boolean ignore;

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    if (statement != null && (line != null || debit != null || settled || !ignore)) {
      throw new BadInputException("--statement goes with --ignore alone.");
    }
    if (statement == null && line == null && (debit != null || settled || ignore)) {
      throw new BadInputException("Give the number of the line. `winnow match` lists them.");
    }
    try (Ledger ledger = config().openExistingLedger()) {
      terminal().note("Ledger: " + ledger.name());
      ReturnMatching matching = new ReturnMatching(ledger);
      if (statement != null) {
        say(matching.ignoreStatement(statement, actor.act()));
      } else if (line != null) {
        say(matching.decide(line, debit, settled, ignore, actor.act()));
      } else {
        return list(ledger);
      }
      return Exit.DONE;
    }
  }

  private int list(Ledger ledger) {
    long count = ledger.read(UnmatchedReturns::count);
    List<WaitingLine.OfStatement> statements = ledger.read(WaitingLine::byStatement);
    // Each statement has its share, so that another account's file cannot hide a real return.
    int share = Math.max(LEAST_OF_A_STATEMENT, MOST_SHOWN / Math.max(1, statements.size()));
    for (WaitingLine.OfStatement file : statements) {
      say(StatementNames.of(file, statements) + ":");
      for (WaitingLine waiting : ledger.read(tx -> WaitingLine.of(tx, file, share))) {
        say("  " + waiting.describe());
        ledger.read(waiting::debits).forEach(debit -> say("    It may mean " + debit + "."));
      }
      if (file.lines() > share) {
        say("  and " + Text.number(file.lines() - share) + " more");
      }
    }
    say(
        count == 0
            ? "No return is unmatched, and no line is in question."
            : "Unmatched or in question: " + Text.count(count, "line") + " in all.");
    return count == 0 ? Exit.DONE : Exit.ATTENTION;
  }
}
