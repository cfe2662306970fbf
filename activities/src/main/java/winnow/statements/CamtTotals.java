package winnow.statements;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.statements.XmlCursor.Fields;
import winnow.workflows.format.Text;

/** Checks the entries of a camt account report against its {@code TxsSummry}, if it has one. */
final class CamtTotals {
  private long entries;
  private BigDecimal credits = BigDecimal.ZERO;
  private BigDecimal debits = BigDecimal.ZERO;

  void add(Fields entry) {
    BigDecimal amount = requireNonNull(LineValues.amount(entry.line, entry.get("Amt")));
    entries++;
    if ("CRDT".equals(entry.get("CdtDbtInd"))) {
      credits = credits.add(amount);
    } else {
      debits = debits.add(amount);
    }
  }

  /**
   * Some banks sum up only a part of the entries, and some repeat the whole statement's summary on
   * each of its pages. Neither proves anything, so neither is checked.
   */
  void check(Fields message, Fields report) {
    Integer stated = statedEntries(report);
    if (stated == null
        || stated < entries
        || isOneOfSeveralPages(message, "GrpHdr/MsgPgntn")
        || Stream.of("StmtPgntn", "RptPgntn", "NtfctnPgntn")
            .anyMatch(path -> isOneOfSeveralPages(report, path))) {
      return;
    }
    if (stated > entries) {
      throw wrong(report, Text.entries(stated), Text.entries(entries));
    }
    checkSum(report, "TxsSummry/TtlCdtNtries/Sum", "credits", credits);
    checkSum(report, "TxsSummry/TtlDbtNtries/Sum", "debits", debits);
    // Banks differ on whether this one is gross or net.
    BigDecimal total =
        LineValues.amount(report.line, unsigned(report.get("TxsSummry/TtlNtries/Sum")));
    if (total != null && total.compareTo(credits.subtract(debits).abs()) != 0) {
      checkSum(report, "TxsSummry/TtlNtries/Sum", "a sum", credits.add(debits));
    }
  }

  private static @Nullable Integer statedEntries(Fields report) {
    Integer all = count(report, "TxsSummry/TtlNtries/NbOfNtries");
    return all != null
        ? all
        : Stream.of("TxsSummry/TtlCdtNtries/NbOfNtries", "TxsSummry/TtlDbtNtries/NbOfNtries")
            .map(path -> count(report, path))
            .filter(Objects::nonNull)
            .reduce(Integer::sum)
            .orElse(null);
  }

  static @Nullable Integer count(Fields fields, String path) {
    String text = fields.get(path);
    if (text != null && !text.matches("0*\\d{1,9}")) {
      throw BadStatementException.ofValue(fields.line, text, path + " must be a whole number");
    }
    return text == null ? null : Integer.valueOf(text);
  }

  private static boolean isOneOfSeveralPages(Fields fields, String path) {
    return fields.has(path)
        && (Objects.requireNonNullElse(count(fields, path + "/PgNb"), 1) > 1
            || !CamtReader.isTrue(fields.get(path + "/LastPgInd")));
  }

  private static void checkSum(Fields report, String path, String what, BigDecimal found) {
    BigDecimal stated = LineValues.amount(report.line, unsigned(report.get(path)));
    if (stated != null && stated.compareTo(found) != 0) {
      throw wrong(report, what + " of " + stated.toPlainString(), found.toPlainString());
    }
  }

  private static @Nullable String unsigned(@Nullable String sum) {
    return sum != null && sum.startsWith("-") ? sum.substring(1) : sum;
  }

  private static BadStatementException wrong(Fields report, String stated, String found) {
    return new BadStatementException(
        report.line,
        "its control totals are wrong: TxsSummry gives "
            + stated
            + ", and the statement holds "
            + found
            + ". Download it from the bank again");
  }
}
