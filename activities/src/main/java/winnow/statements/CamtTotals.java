package winnow.statements;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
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
    BigDecimal total = unsigned(report, "TxsSummry/TtlNtries/Sum");
    if (total != null && total.compareTo(credits.subtract(debits).abs()) != 0) {
      checkSum(report, "TxsSummry/TtlNtries/Sum", "a sum", credits.add(debits));
    }
  }

  private static @Nullable Integer statedEntries(Fields report) {
    Integer all = report.count("TxsSummry/TtlNtries/NbOfNtries");
    return all != null
        ? all
        : Stream.of("TxsSummry/TtlCdtNtries/NbOfNtries", "TxsSummry/TtlDbtNtries/NbOfNtries")
            .map(report::count)
            .filter(Objects::nonNull)
            .reduce(Integer::sum)
            .orElse(null);
  }

  private static boolean isOneOfSeveralPages(Fields fields, String path) {
    return fields.has(path)
        && (Objects.requireNonNullElse(fields.count(path + "/PgNb"), 1) > 1
            || !fields.isTrue(path + "/LastPgInd"));
  }

  private static void checkSum(Fields report, String path, String what, BigDecimal found) {
    BigDecimal stated = unsigned(report, path);
    if (stated != null && stated.compareTo(found) != 0) {
      throw wrong(report, what + " of " + stated.toPlainString(), found.toPlainString());
    }
  }

  private static @Nullable BigDecimal unsigned(Fields report, String path) {
    String sum = report.get(path);
    return sum == null ? null : LineValues.amount(report.line, sum.replaceFirst("^-", ""));
  }

  private static BadFileException wrong(Fields report, String stated, String found) {
    return new BadFileException(
        report.line,
        "its control totals are wrong: TxsSummry gives %s, and the statement holds %s. Download it from the bank again"
            .formatted(stated, found));
  }
}
