package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.calendar.BusinessCalendar;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.AttemptDetails;
import winnow.operations.Searches;
import winnow.provider.Reply;
import winnow.workflows.format.Text;

@Command(
    name = "attempt",
    description = "Show an attempt's request, its raw replies and the pages of its last look-up.",
    footer = "  winnow attempt 5b0e8c3a-6f1d-4c57-9a42-7d3e1b9f0c68")
public final class AttemptCommand extends Subcommand {
  @Parameters(paramLabel = "ID", description = "As `winnow status` shows it.")
  private String id = "";

  @Override
  public Integer call() {
    Config config = config();
    BusinessCalendar calendar = config.calendar();
    try (Ledger ledger = config.openLedger()) {
      AttemptDetails attempt = new Searches(ledger).attempt(id);
      say(
          "Attempt %s: call %s of %s, %s"
              .formatted(
                  id,
                  attempt.row().round(),
                  attempt.workflowId(),
                  Text.entries(attempt.row().entries())));
      String made = calendar.show(attempt.row().claimedAt());
      say("Made " + made + ", deadline " + calendar.show(attempt.row().deadline()));
      say("State: " + attempt.row().state().word() + ". " + attempt.row().why());
      if (attempt.row().decided() != null) {
        say("Decision: " + attempt.row().decided());
      }
      say(attempt.request() == null ? "Request: none is stored." : "Request:");
      if (attempt.request() != null) {
        attempt.request().utf8().lines().forEach(this::say);
      }
      for (AttemptDetails.SendResult sent : attempt.replies()) {
        Reply reply = sent.reply();
        String result = reply == null ? sent.why() : "HTTP " + reply.status();
        say("Send " + sent.send() + ", " + calendar.show(sent.at()) + ": " + result);
        if (reply != null) {
          reply.body().utf8().lines().forEach(this::say);
        }
      }
      if (attempt.lookups() != null) {
        show(attempt.lookups(), calendar);
      }
      return Exit.DONE;
    }
  }

  private void show(AttemptDetails.LookupResult lookups, BusinessCalendar calendar) {
    say(
        "Look-up "
            + lookups.count()
            + ", "
            + calendar.show(lookups.lastAt())
            + ": "
            + lookups.why());
    int number = 0;
    for (Reply page : lookups.pages()) {
      say("Stored page " + ++number + " of " + lookups.pages().size() + ": HTTP " + page.status());
      page.body().utf8().lines().forEach(this::say);
    }
  }
}
