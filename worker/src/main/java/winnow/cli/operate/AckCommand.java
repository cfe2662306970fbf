package winnow.cli.operate;

import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.Acknowledging;
import winnow.operations.BadInputException;

@Command(
    name = "ack",
    description =
        "Record that you have seen a date's problems so far, such as a shortfall or a missing list. It sends nothing.",
    footer = "  winnow ack --date 2027-01-04 --note 'collected by hand'")
public final class AckCommand extends RecordedActCommand {
  @Option(
      names = "--date",
      paramLabel = "DATE",
      required = true,
      description = "The date that `winnow status` gives for the problem.")
  private LocalDate date = LocalDate.EPOCH;

  @Override
  protected String apply(Ledger ledger, Act act) {
    if (act.note() == null) {
      throw new BadInputException(
          "Nothing was recorded: ack needs --note, to say what was done about the problems.");
    }
    return new Acknowledging(config(), ledger).ack(date, act);
  }
}
