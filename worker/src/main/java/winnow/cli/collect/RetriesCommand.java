package winnow.cli.collect;

import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import winnow.calendar.BusinessCalendar;
import winnow.cli.support.Exit;
import winnow.config.Config;
import winnow.ledger.bank.DueRetries;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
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
      if (!new DueRetries(ledger).any()) {
        DueRetries.Planned planned = ledger.read(DueRetries::planned);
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
      // An embedded run cancels what it cannot send at once, and a cancelled retry does not come
      // back.
      Optional<String> obstacle = isEmbedded() ? obstacle(config, ledger) : Optional.empty();
      if (obstacle.isPresent()) {
        say("Nothing was started: " + obstacle.get() + ". The retries stay due.");
        return Exit.ATTENTION;
      }
      return run(config, job(config, ledger, by()));
    }
  }

  private static Optional<String> obstacle(Config config, Ledger ledger) {
    BusinessCalendar calendar = config.calendar();
    return new Brake(ledger)
        .reason()
        .map(why -> "the brake is on (" + why + ")")
        .or(
            () ->
                calendar
                    .closedFor(calendar.collectionDate(config.today()), config.clock().instant())
                    .map(BusinessCalendar.Closed::why));
  }

  public static CollectionJob job(Config config, Ledger ledger, String by) {
    DueRetries due = new DueRetries(ledger);
    String workflowId = "retries-" + CollectionJob.newKey(config.today());
    return new CollectionJob(
        due.header(UUID.randomUUID().toString(), workflowId, by),
        due::elements,
        starter -> starter.retries(workflowId));
  }
}
