package winnow.cli.bank;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Exit;
import winnow.cli.support.FileArguments;
import winnow.cli.support.OnSignal;
import winnow.cli.support.Subcommand;
import winnow.cli.support.TemporaryFolder;
import winnow.collection.StatementFeed;
import winnow.config.Config;
import winnow.file.StatementFiles;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.statements.BadStatementException;
import winnow.temporal.Server;
import winnow.workflows.Reconciliation;

@Command(
    name = "reconcile",
    description = "Record which debits the bank settled or returned, from its files or its feed.",
    footer = {"  winnow reconcile camt054-2027-01-05.xml", "  winnow reconcile --fetch --wait"})
public final class ReconcileCommand extends Subcommand {
  enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "0..*",
      description =
          "camt.052, .053 or .054, pain.002, a NACHA return file, or a table or JSON list of lines.")
  private List<Path> files = List.of();

  @Option(names = "--fetch", description = "Have a worker fetch statements.url now.")
  private boolean fetch;

  @Option(names = "--wait", description = "With --fetch: wait for the result.")
  private boolean wait;

  @Option(names = "--dry-run", description = "Show what would match. Changes nothing.")
  private boolean dryRun;

  @Option(names = "--format", description = "text or json. Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    if (fetch == !files.isEmpty()) {
      throw new BadInputException("Give either the bank's files, or --fetch.");
    }
    Config config = config();
    if (fetch) {
      config.requireStatements();
    }
    try (Ledger ledger = config.openExistingLedger();
        TemporaryFolder scratch = new TemporaryFolder();
        OnSignal unused = OnSignal.run(scratch::close);
        ReconcileOutput output = new ReconcileOutput(format == Format.JSON)) {
      terminal().note("Ledger: " + ledger.name());
      new LedgerBinding(ledger).require();
      if (fetch && !dryRun) {
        return fetchOnAWorker(config, ledger, output);
      }
      List<NamedStatement> statements =
          fetch
              ? List.of(
                  StatementFeed.sinceLastFetch(ledger, config.statements().orElseThrow())
                      .statement())
              : open(config, scratch);
      Reconciler reconciler = new Reconciler(ledger, output);
      return finish(output, dryRun ? reconciler.preview(statements) : reconciler.take(statements));
    } catch (BadStatementException e) {
      throw new BadInputException(e.getMessage() + ". Nothing was changed.");
    }
  }

  private List<NamedStatement> open(Config config, TemporaryFolder scratch) throws IOException {
    List<NamedStatement> statements = new ArrayList<>();
    for (Path file : files) {
      // What is taken is what was recognised, even from a pipe or from a file that is still
      // arriving.
      Path copy = scratch.file("input-" + statements.size());
      FileArguments.copy(file, copy);
      statements.add(
          new NamedStatement(file.toString(), StatementFiles.open(copy, config.calendar().zone())));
    }
    return statements;
  }

  private int fetchOnAWorker(Config config, Ledger ledger, ReconcileOutput output)
      throws IOException {
    try (Server server = connect()) {
      FetchRun run = FetchRun.start(terminal(), config, server);
      if (!wait) {
        say(run.workflowId());
        return Exit.DONE;
      }
      Optional<Reconciliation> result = run.await();
      if (result.isEmpty()) {
        return Exit.ATTENTION;
      }
      // No line is in the workflow's result, so those that wait for a person come from the ledger.
      if (result.get().unmatchedReturns() > 0) {
        ledger
            .read(tx -> UnmatchedReturns.oldest(tx, MatchCommand.MOST_SHOWN))
            .forEach(waiting -> output.accept(waiting.result()));
      }
      return finish(output, result.get());
    }
  }

  private int finish(ReconcileOutput output, Reconciliation total) throws IOException {
    output.print(terminal(), total);
    if (dryRun) {
      terminal().note("This was a dry run. Nothing was changed.");
    } else if (total.unmatchedReturns() > 0) {
      terminal()
          .note(
              "Decide each unmatched return with `winnow match LINE --debit ID` or `winnow match LINE --ignore`.");
    }
    return total.unmatchedReturns() > 0 ? Exit.ATTENTION : Exit.DONE;
  }
}
