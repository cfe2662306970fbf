package winnow.cli;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.client.WorkflowServiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import winnow.cli.bank.MatchCommand;
import winnow.cli.bank.MovementsCommand;
import winnow.cli.bank.ReconcileCommand;
import winnow.cli.collect.CollectCommand;
import winnow.cli.collect.DailyCommand;
import winnow.cli.collect.ImportCommand;
import winnow.cli.collect.RecollectCommand;
import winnow.cli.collect.RetriesCommand;
import winnow.cli.lake.ArchiveCommand;
import winnow.cli.lake.DatasetsCommand;
import winnow.cli.operate.AckCommand;
import winnow.cli.operate.AdoptLedgerCommand;
import winnow.cli.operate.ApproveCommand;
import winnow.cli.operate.AttemptCommand;
import winnow.cli.operate.CancelCommand;
import winnow.cli.operate.HoldCommand;
import winnow.cli.operate.PauseCommand;
import winnow.cli.operate.ReleaseCommand;
import winnow.cli.operate.ResolveCommand;
import winnow.cli.operate.ResumeCommand;
import winnow.cli.operate.StatusCommand;
import winnow.cli.operate.WithdrawCommand;
import winnow.cli.records.ExportCommand;
import winnow.cli.records.PurgeCommand;
import winnow.cli.records.ReportCommand;
import winnow.cli.records.UserCommand;
import winnow.cli.setup.CheckCommand;
import winnow.cli.setup.DemoCommand;
import winnow.cli.setup.MigrateCommand;
import winnow.cli.setup.RebindCommand;
import winnow.cli.setup.SandboxCommand;
import winnow.cli.setup.WorkerCommand;
import winnow.cli.support.Exit;
import winnow.cli.support.RootCommand;
import winnow.cli.support.Subcommand;
import winnow.cli.support.Terminal;
import winnow.config.ConfigException;
import winnow.entry.RefusedListException;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.store.LakeException;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.operations.BadInputException;
import winnow.source.SourceException;
import winnow.temporal.TemporalException;
import winnow.workflows.format.Dates;

/** The one executable. */
@Command(
    name = "winnow",
    description = "Collects money through a provider's batch API: never twice, and nobody lost.",
    footer = {
      "%nExample:",
      "  winnow demo",
      "%nExit codes: 0 done, 1 failed, 2 bad usage or input, 3 something needs attention."
    })
public final class Winnow extends RootCommand {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          DemoCommand.class,
          SandboxCommand.class,
          CheckCommand.class,
          WorkerCommand.class,
          MigrateCommand.class,
          AdoptLedgerCommand.class,
          RebindCommand.class,
          CollectCommand.class,
          DailyCommand.class,
          RecollectCommand.class,
          RetriesCommand.class,
          ReconcileCommand.class,
          MatchCommand.class,
          MovementsCommand.class,
          ImportCommand.class,
          StatusCommand.class,
          AttemptCommand.class,
          ResolveCommand.class,
          ApproveCommand.class,
          CancelCommand.class,
          AckCommand.class,
          PauseCommand.class,
          ResumeCommand.class,
          HoldCommand.class,
          ReleaseCommand.class,
          WithdrawCommand.class,
          ReportCommand.class,
          UserCommand.class,
          ExportCommand.class,
          ArchiveCommand.class,
          DatasetsCommand.class,
          PurgeCommand.class);

  private Winnow(Terminal terminal) {
    super(terminal);
  }

  public static void main(String[] args) {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.exit(run(Terminal.system(), args));
  }

  /** Runs one command, and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    int code =
        commandLine(terminal, args)
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(LocalDate.class, Winnow::date)
            .setParameterExceptionHandler(
                (e, unused) -> {
                  terminal.note(String.valueOf(e.getMessage()));
                  terminal.note(
                      "See `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
                  return Exit.BAD_INPUT;
                })
            .setExecutionExceptionHandler((e, command, parsed) -> explain(terminal, e))
            .execute(args);
    if (terminal.out().checkError()) { // It flushes, too.
      terminal.note("The output could not be written in full.");
      return code == Exit.DONE ? Exit.FAILED : code;
    }
    return code;
  }

  /** Picocli is slow to read a command's options, so it gets only the command that is named. */
  private static CommandLine commandLine(Terminal terminal, String... args) {
    List<Class<? extends Subcommand>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine root = new CommandLine(new Winnow(terminal));
    (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
    return root;
  }

  private static LocalDate date(String text) {
    try {
      return Dates.parse(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  /** One line for what a user can fix. Only a fault in Winnow gets a stack trace. */
  private static int explain(Terminal terminal, Exception e) throws Exception {
    if (e instanceof StatusRuntimeException || e instanceof WorkflowServiceException) {
      terminal.note(
          "Temporal failed while this command ran ("
              + Status.fromThrowable(e).getCode()
              + "). What the command had asked for may still happen. See `winnow status`.");
      return Exit.FAILED;
    }
    boolean badInput =
        e instanceof ConfigException
            || e instanceof BadInputException
            || e instanceof LedgerBinding.MismatchException
            || e instanceof Ledger.NotMigratedException
            || e instanceof RefusedListException;
    boolean failure =
        e instanceof LedgerException
            || e instanceof TemporalException
            || e instanceof SourceException
            || e instanceof LakeException
            || e instanceof KafkaUnavailableException
            || e instanceof UncheckedIOException
            || e instanceof IOException;
    if (!badInput && !failure) {
      throw e;
    }
    terminal.note(e instanceof IOException ? e.toString() : String.valueOf(e.getMessage()));
    if (e instanceof SourceException source) {
      source.detail().ifPresent(terminal::note);
    }
    return badInput ? Exit.BAD_INPUT : Exit.FAILED;
  }
}
