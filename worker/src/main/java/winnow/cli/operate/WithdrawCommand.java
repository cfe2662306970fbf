package winnow.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.FileArguments;
import winnow.cli.support.RecordedActCommand;
import winnow.cli.support.TemporaryFolder;
import winnow.entry.BadFileException;
import winnow.file.ReferenceFile;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Debts;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.operations.Withdrawing;

@Command(
    name = "withdraw",
    description =
        "Say that debts are not to be collected: paid by card, written off or waived. It exits 3 if one has been charged, or may be.",
    footer = {
      "  winnow withdraw INV-1042 --note 'paid by card'",
      "  winnow withdraw --file paid.csv --note 'card payments of 4 January'"
    })
public final class WithdrawCommand extends RecordedActCommand {
  @Parameters(paramLabel = "REF", description = "The debts' references.")
  private List<String> references = List.of();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "References: one a line, a table with a reference column, or a JSON list.")
  private @Nullable Path file;

  @Option(
      names = "--undo",
      description = "End the withdrawal, so that the debts may be collected again.")
  private boolean undo;

  private boolean cameTooLate;

  @Override
  protected String apply(Ledger ledger, Act act) {
    if (references.isEmpty() == (file == null)) {
      throw new BadInputException("Give references or --file, and not both.");
    }
    Withdrawing withdrawing = new Withdrawing(ledger, act, undo);
    if (file == null) {
      Withdrawing.requireReferences(references);
      Lists.partition(references, Debts.AT_ONCE).forEach(withdrawing::take);
    } else {
      takeFile(file, withdrawing);
    }
    cameTooLate = withdrawing.cameTooLate();
    return withdrawing.summary();
  }

  /** The file is checked whole first. */
  private static void takeFile(Path given, Withdrawing withdrawing) {
    try (TemporaryFolder folder = new TemporaryFolder()) {
      ReferenceFile copy = new ReferenceFile(folder.file("references"));
      FileArguments.copy(given, copy.file());
      copy.check();
      copy.inChunks(
          Debts.AT_ONCE, some -> withdrawing.take(some.stream().map(JsonNode::asText).toList()));
    } catch (BadFileException e) {
      throw new BadInputException("Nothing was changed. " + given + ": " + e.getMessage() + ".");
    }
  }

  @Override
  protected boolean needsAttention() {
    return cameTooLate;
  }
}
