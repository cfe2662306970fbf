package winnow.cli.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.collect.DailyCommand;
import winnow.cli.collect.JobLauncher;
import winnow.cli.collect.RetriesCommand;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.cli.support.TemporaryFolder;
import winnow.collection.StatementFeed;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.report.ReportSnapshot;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.report.Report;
import winnow.report.ReportBuilder;
import winnow.report.TextReport;
import winnow.sandbox.Sandbox;
import winnow.workflows.Reconciliation;

@Command(
    name = "demo",
    description =
        "Collect a day's list from the sandbox, read its statement and retry the returns, with nothing to set up.",
    footer = "  winnow demo")
public final class DemoCommand extends Subcommand {
  private static final int USERS = 10_000;
  private static final String CONFIGURATION =
      """
      provider:
        url: ${SANDBOX}/process-user-ids
        request: '{debits: $debits}'
        reply:
          rejected: '.user_ids_with_error[] as $id | {user_id: $id, reason: .reasons[$id]}'
          others: not_charged
      source: {url: "${SANDBOX}/debts?date={date}"}
      statements: {url: "${SANDBOX}/statement"}
      retries: {reasons: [AM04], after: [1ms]}
      calendar: {zone: UTC, weekend: []}
      """;

  @Option(names = "--report", description = "Show the day's report at the end.")
  private boolean report;

  @Override
  public Integer call() throws IOException {
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.winnow", "warn");
    try (TemporaryFolder scratch = new TemporaryFolder();
        Sandbox sandbox = new Sandbox(0, USERS)) {
      Path file = Files.writeString(scratch.file("winnow.yaml"), CONFIGURATION);
      Config config = Config.load(file, Map.of("SANDBOX", sandbox.url()), terminal().clock());
      terminal()
          .note(
              "Collecting from a sandbox, on an embedded Temporal server and a temporary ledger.");
      int code;
      try (Ledger ledger = config.openLedger()) {
        code = collectAndRetry(config, ledger);
        if (report) {
          showReport(config, ledger);
        }
      }
      Sandbox.Summary seen = sandbox.summary();
      say(
          String.format(
              Locale.ROOT,
              "The sandbox's own count: %d calls, %,d debts paid, %d returns, %d charged twice.",
              seen.calls(),
              seen.charged(),
              seen.returned(),
              seen.chargedTwice()));
      return code;
    }
  }

  private int collectAndRetry(Config config, Ledger ledger) {
    int code =
        new JobLauncher(
                terminal(), config, DailyCommand.job(config, config.today(), ActorOptions.login()))
            .embedded(ledger);
    if (code != Exit.DONE) {
      return code;
    }
    reconcile(config, ledger);
    say("Retrying the returns:");
    code =
        new JobLauncher(
                terminal(), config, RetriesCommand.job(config, ledger, ActorOptions.login()))
            .embedded(ledger);
    reconcile(config, ledger);
    return code;
  }

  private void showReport(Config config, Ledger ledger) {
    HealthReport health = new Health(config, ledger).checkLedger();
    say("");
    ReportSnapshot.read(
        ledger,
        config.today(),
        config.today(),
        snapshot ->
            TextReport.write(
                ReportBuilder.build(snapshot, health, Report.Length.BRIEF), this::say));
    say("");
  }

  private void reconcile(Config config, Ledger ledger) {
    Reconciliation result =
        StatementFeed.sinceLastFetch(ledger, config.statements().orElseThrow()).take(ledger);
    say("The bank's statement: " + result.summary());
  }
}
