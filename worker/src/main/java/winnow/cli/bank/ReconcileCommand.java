package winnow.cli.bank;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.Exit;
import winnow.cli.support.FileArguments;
import winnow.cli.support.Subcommand;
import winnow.collection.StatementFeed;
import winnow.config.Config;
import winnow.entry.BadFileException;
import winnow.file.Inbox;
import winnow.file.StatementFiles;
import winnow.lake.store.Store;
import winnow.ledger.bank.InboxFiles;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.operations.BadInputException;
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
          "camt.052, .053 or .054, pain.002, a NACHA return file, a table or JSON list of lines, or a zip or folder of them.")
  private List<Path> files = List.of();

  @Option(
      names = "--fetch",
      description = "Have a worker read statements.inbox and statements.url now.")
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
      config.bank().requireForFetch();
    }
    try (Ledger ledger = config.openExistingLedger();
        StatementFiles opened = new StatementFiles(config.calendar().zone());
        ReconcileOutput output = new ReconcileOutput(format == Format.JSON)) {
      terminal().note("Ledger: " + ledger.name());
      new LedgerBinding(ledger).require();
      if (fetch && !dryRun) {
        return fetchOnAWorker(config, ledger, output);
      }
      Reconciler reconciler = new Reconciler(ledger, output);
      if (fetch) {
        return previewFetch(config, ledger, reconciler, output);
      }
      List<Path> all = files.stream().flatMap(file -> filesIn(file, config)).toList();
      List<NamedStatement> statements =
          all.stream().flatMap(file -> open(file, opened).stream()).toList();
      if (dryRun) {
        return finish(output, reconciler.preview(statements), List.of());
      }
      Reconciliation total = reconciler.take(statements);
      new InboxFiles(ledger)
          .takenByHand(all.stream().map(file -> String.valueOf(file.getFileName())).toList());
      return finish(output, total, List.of());
    } catch (BadFileException e) {
      throw new BadInputException(e.getMessage() + ". Nothing was changed.");
    }
  }

  /** A folder stands for those of its files that the inbox would read, oldest first. */
  private static Stream<Path> filesIn(Path file, Config config) {
    if (!Files.isDirectory(file)) {
      return Stream.of(file);
    }
    List<Store.Listed> listed =
        new Inbox(file.toAbsolutePath().toString(), config.bank().fileNames()).list();
    if (listed.isEmpty()) {
      throw new BadInputException(
          "The folder " + file + " has no file to read. Nothing was changed.");
    }
    return listed.stream().map(inside -> file.resolve(inside.name()));
  }

  private static List<NamedStatement> open(Path file, StatementFiles opened) {
    try (InputStream input = Files.newInputStream(file)) {
      return opened.open(file.toString(), input);
    } catch (IOException e) {
      throw FileArguments.unreadable(file, e);
    }
  }

  private int previewFetch(
      Config config, Ledger ledger, Reconciler reconciler, ReconcileOutput output)
      throws IOException {
    List<String> refusals =
        config.bank().inbox().map(inbox -> inbox.preview(ledger, reconciler)).orElse(List.of());
    config
        .statements()
        .map(feed -> StatementFeed.sinceLastFetch(ledger, feed).statement())
        .ifPresent(statement -> reconciler.preview(List.of(statement)));
    return finish(output, reconciler.total(), refusals);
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
            .read(tx -> WaitingLine.oldest(tx, MatchCommand.MOST_SHOWN))
            .forEach(waiting -> output.accept(waiting.result()));
      }
      return finish(
          output,
          result.get(),
          ledger.read(Inbox::problems).stream().map(InboxFiles.Unread::problem).toList());
    }
  }

  private int finish(ReconcileOutput output, Reconciliation total, List<String> refusedInTheInbox)
      throws IOException {
    output.print(terminal(), total);
    refusedInTheInbox.forEach(refusal -> terminal().note("In the inbox, " + refusal + "."));
    if (dryRun) {
      terminal().note("This was a dry run. Nothing was changed.");
    } else if (total.unmatchedReturns() > 0) {
      terminal()
          .note(
              "`winnow match` lists the lines that wait for a person, with the debits that each may mean.");
    }
    return total.unmatchedReturns() > 0 || !refusedInTheInbox.isEmpty()
        ? Exit.ATTENTION
        : Exit.DONE;
  }
}
