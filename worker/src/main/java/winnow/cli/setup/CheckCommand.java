package winnow.cli.setup;

import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.config.ContainerStorage;
import winnow.config.LakeConfig;
import winnow.config.ProviderConfig;
import winnow.entry.BadFileException;
import winnow.entry.RefusedListException;
import winnow.file.Inbox;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.Lake;
import winnow.lake.LakeSettings;
import winnow.lake.store.LakeException;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.operations.BadInputException;
import winnow.source.Source;
import winnow.source.SourceException;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.ServerVersion;
import winnow.temporal.TemporalException;
import winnow.workflows.format.Text;

@Command(
    name = "check",
    description =
        "Check the configuration, Temporal, the ledger, the source and the lake. Charges nobody.",
    footer = {
      "  winnow check",
      "  winnow check --reply refusal.json --status 400",
      "  winnow check --reply page1.json --reply page2.json"
    })
public final class CheckCommand extends Subcommand {
  @Option(
      names = "--reply",
      paramLabel = "FILE",
      description =
          "Only show what Winnow would make of this sample reply or look-up page. Repeat it for each page of a look-up.")
  private List<Path> replies = new ArrayList<>();

  @Option(
      names = "--status",
      paramLabel = "N",
      description = "The sample's HTTP status. Default: 200.")
  private @Nullable Integer status;

  private boolean failed;

  @Override
  public Integer call() {
    if (status != null && (replies.isEmpty() || status < 200 || status > 599)) {
      throw new BadInputException("--status goes with --reply, and is from 200 to 599.");
    }
    Config config = config();

    if (!replies.isEmpty()) {
      SampleReply.show(
          terminal(), config.provider().protocol(), replies, status == null ? 200 : status);
      return Exit.DONE;
    }
    Optional<ProviderConfig> settings =
        config.collects() ? Optional.of(config.provider()) : Optional.empty();
    var unusedProtocol = settings.map(ProviderConfig::protocol);
    Optional<Endpoint> provider = settings.map(given -> given.endpoint(config.secrets()));
    Optional<LakeSettings> lake = config.lake().map(LakeConfig::settings);
    Optional<Source> source = config.source();
    Optional<Source> statements = config.statements();
    Optional<Inbox> inbox = config.bank().inbox();
    var unusedTargets = config.targets();
    var unusedListen = config.listen();
    ContainerStorage.requireLasting(config.ledgerUrl(), terminal().environment());
    say("ok      Configuration");
    check(
        "Ledger",
        () -> {
          try (Ledger ledger = config.openLedger()) {
            LedgerBinding binding = new LedgerBinding(ledger);
            binding.require();
            binding.markSetUp();
            return ledger.name();
          }
        });
    boolean ledgerAnswers = !failed;
    check("Temporal", () -> temporal(config, ledgerAnswers));
    lake.ifPresent(given -> check("Lake", () -> lake(given, config.clock())));
    if (provider.isEmpty()) {
      say("ok      Provider: none is set, so workers only archive");
      return failed ? Exit.FAILED : Exit.DONE;
    }
    SourceCheck sources = new SourceCheck(config);
    check(
        "Source",
        () -> source.map(sources::fetchDue).orElse("none is set, so there are no daily runs"));
    statements.ifPresent(feed -> check("Statements", () -> sources.readStatements(feed)));
    inbox.ifPresent(
        files ->
            check(
                "Inbox",
                () -> Text.count(files.list().size(), "file") + " in " + files.location()));
    check(
        "Provider", () -> new ProviderCheck(config, provider.get()).run(sources.firstValidEntry()));
    new CalendarPreview(config.calendar(), config.today()).lines().forEach(this::say);
    return failed ? Exit.FAILED : Exit.DONE;
  }

  @FunctionalInterface
  private interface Check {
    String run() throws NoTokenException;
  }

  private void check(String what, Check check) {
    try {
      say("ok      " + what + ": " + check.run());
    } catch (LedgerException
        | TemporalException
        | SourceException
        | BadFileException
        | RefusedListException
        | LakeException
        | KafkaUnavailableException
        | CheckFailedException
        | NoTokenException e) {
      failed = true;
      say("FAILED  " + what + ": " + e.getMessage());
      if (e instanceof SourceException source) {
        source.detail().ifPresent(detail -> say("        " + detail));
      }
    }
    terminal().out().flush();
  }

  private static String lake(LakeSettings settings, Clock clock) {
    try (Lake lake = new Lake(settings, clock)) {
      return lake.check();
    }
  }

  private String temporal(Config config, boolean ledgerAnswers) {
    try (Server server = connect()) {
      ServerVersion.of(server)
          .tooOld()
          .ifPresent(
              why -> {
                throw new TemporalException(why, null);
              });
      Runs runs = new Runs(server, config.taskQueue());
      if (ledgerAnswers) {
        try (Ledger ledger = config.openLedger()) {
          LedgerCheck.require(runs, ledger);
        }
      }
      long workers =
          runs.pollers(config.clock().instant()).stream()
              .map(Runs.Poller::identity)
              .distinct()
              .count();
      return "%s, namespace %s, workers on %s: %s"
          .formatted(server.address(), server.namespace(), config.taskQueue(), workers);
    }
  }
}
