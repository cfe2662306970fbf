package winnow.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.ledger.query.ReportSnapshot;
import winnow.workflows.format.Text;

/** The report for a spreadsheet: one row for each entry. */
public final class CsvReport {
  /** Where a formula could start. In some countries a spreadsheet splits at semicolons. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*[=+@-])");

  public static void write(ReportSnapshot extract, Writer out) throws IOException {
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
        "position");
    extract.forEachEntry(
        entry -> {
          Optional<Amount> amount = Amount.of(entry.entry());
          csv.writeRecord(
              entry.collectionDate().toString(),
              text(entry.entry().userId().json().asText("")),
              entry.outcome().word(),
              text(entry.reason()),
              text(entry.reference().asText("")),
              amount.map(CsvReport::number).orElse(""),
              text(amount.map(Amount::currency).orElse("")),
              entry.dueDate().toString(),
              Objects.toString(entry.chargedOn(), ""),
              text(entry.workflowId()),
              text(entry.attempt()),
              Integer.toString(entry.entry().position()));
        });
    csv.flush();
  }

  private static String number(Amount amount) {
    BigDecimal value = amount.value();
    return value == null ? text(amount.text()) : value.toPlainString();
  }

  /** After an apostrophe, a spreadsheet takes the rest as text. */
  private static String text(@Nullable String text) {
    String line = text == null ? "" : Text.line(text, Integer.MAX_VALUE);
    boolean harmless =
        line.isEmpty() || (Character.isLetterOrDigit(line.charAt(0)) && line.indexOf(';') < 0);
    return harmless ? line : FORMULA.matcher(line).replaceAll("$1'");
  }

  private CsvReport() {}
}
