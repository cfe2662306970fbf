package winnow.report;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.ledger.report.ReportSnapshot;
import winnow.workflows.format.Text;

/** The report for a spreadsheet: one row for each entry. */
public final class CsvReport {
  /** Where a formula could start. In some countries a spreadsheet splits at semicolons. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*[=+@-])");

  public static void write(ReportSnapshot snapshot, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().build(out);
    csv.writeRecord(
        "collection_date",
        "user_id",
        "outcome",
        "reason",
        "reference",
        "amount",
        "currency",
        "due_date",
        "charged_on",
        "workflow_id",
        "attempt_id",
        "position",
        "debit_id",
        "bank",
        "return_code",
        "try_number",
        "retry_on",
        "settled_on",
        "returned_on");
    snapshot.forEachEntry(
        entry -> {
          csv.writeRecord(
              entry.collectionDate().toString(),
              text(entry.entry().userId().json().asText("")),
              entry.outcome().word(),
              text(entry.reason()),
              text(entry.reference().asText("")),
              amount(entry.entry()),
              text(entry.entry().amount().currency()),
              entry.dueDate().toString(),
              Objects.toString(entry.chargedOn(), ""),
              text(entry.workflowId()),
              text(entry.attempt()),
              Integer.toString(entry.entry().position()),
              Objects.toString(entry.debitId(), ""),
              entry.bank() == null ? "" : entry.bank().word(),
              text(entry.returnCode()),
              Integer.toString(entry.tryNumber()),
              Objects.toString(entry.retryOn(), ""),
              Objects.toString(entry.settledOn(), ""),
              Objects.toString(entry.returnedOn(), ""));
        });
    csv.flush();
  }

  /** In major units. One that is no number is given as it came. */
  private static String amount(Entry entry) {
    if (entry.amount() instanceof Money money) {
      return money.amount().toPlainString();
    }
    if (entry.amount() == EntryAmount.Missing.ABSENT) {
      return "";
    }
    JsonNode given = entry.asObject().path("amount");
    return text(given.isValueNode() ? given.asText() : given.toString());
  }

  /** After an apostrophe, a spreadsheet takes the rest as text. */
  static String text(@Nullable String text) {
    String line = text == null ? "" : Text.line(text, Integer.MAX_VALUE);
    boolean harmless =
        line.isEmpty() || (Character.isLetterOrDigit(line.charAt(0)) && line.indexOf(';') < 0);
    return harmless ? line : FORMULA.matcher(line).replaceAll("$1'");
  }

  private CsvReport() {}
}
