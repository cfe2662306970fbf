package winnow.cli.collect;

import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import winnow.cli.support.Exit;
import winnow.config.Config;
import winnow.ledger.again.Choice;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.DueRetries;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.RetryPlans;
import winnow.workflows.format.Text;

@Command(
    name = "retries",
    description = "Send the retries that are due now, as the hourly schedule does.",
    footer = {"  winnow retries --dry-run", "  winnow retries --wait"})
public final class RetriesCommand extends LaunchCommand {
  @Override
  public Integer call() {
    Config config = config();
    config.requireRetries();
    try (Ledger ledger = config.openExistingLedger()) {
      new LedgerBinding(ledger).require();
      DueRetries due =
          new DueRetries(ledger, DatedSource.of(config.source().orElse(null), config.entryRules()));
      if (!due.any()) {
        RetryPlans.Planned planned = ledger.read(RetryPlans::planned);
        say(
            "No retry is ready to be sent."
                + (planned.count() == 0
                    ? ""
                    : " Planned: "
                        + Text.number(planned.count())
                        + ", the first for "
                        + planned.nextOn()
                        + "."));
        return Exit.DONE;
      }
      if (isDryRun()) {
        return dryRun(config, due);
      }
      Optional<String> notNow = due.whyNotNow();
      if (notNow.isPresent()) {
        say("Nothing was started: " + notNow.get() + ". The retries stay due.");
        return Exit.ATTENTION;
      }
      return run(config, job(config, ledger, by()));
    }
  }

  private int dryRun(Config config, DueRetries due) {
    try (Choice choice = due.choose(false, true)) {
      for (var leftOut : choice.leftOut().entrySet()) {
        String debts = Text.count(leftOut.getValue(), "debt");
        say("Leaving out " + debts + ": " + leftOut.getKey().reason() + ".");
      }
      Optional.ofNullable(choice.sourceProblem()).ifPresent(this::say);
      CollectionJob job = job(config, due.ledger(), by());
      return run(config, new CollectionJob(job.header(), () -> choice, job.start()));
    }
  }

  /** The worker chooses its entries. */
  public static CollectionJob job(Config config, Ledger ledger, String by) {
    String workflowId = "retries-" + CollectionJob.newKey(config.today());
    return new CollectionJob(
        new DueRetries(ledger, null).header(UUID.randomUUID().toString(), workflowId, by),
        () -> action -> {},
        starter -> starter.retries(workflowId));
  }
}
