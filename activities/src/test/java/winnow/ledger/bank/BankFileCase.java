package winnow.ledger.bank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import winnow.statements.BankFile;

/** Takes files in the banks' own formats, from their text to the record. */
abstract class BankFileCase extends BankCase {
  /** What each line came to, as in "returned, unclear". */
  String take(String text) {
    return take("file", text);
  }

  String take(String name, String text) {
    results.clear();
    var unused = new Reconciler(ledger(), results::add).take(named(name, text));
    return kinds();
  }

  String preview(String text) {
    results.clear();
    var unused = new Reconciler(ledger(), results::add).preview(named("file", text));
    return kinds();
  }

  /** Reads the files in one run. */
  String together(boolean dryRun, String... texts) {
    results.clear();
    List<NamedStatement> files =
        Stream.of(texts).flatMap(text -> named("file", text).stream()).toList();
    Reconciler reconciler = new Reconciler(ledger(), results::add);
    var unused = dryRun ? reconciler.preview(files) : reconciler.take(files);
    return kinds();
  }

  static String statusReportOf(LocalDate date, String items) {
    return statusReport("pain.008.001.08", "", items)
        .replace(
            "<CstmrPmtStsRpt>",
            "<CstmrPmtStsRpt><GrpHdr><CreDtTm>" + date + "T09:00:00</CreDtTm></GrpHdr>");
  }

  private String kinds() {
    return results.stream()
        .map(result -> result.kind().name().toLowerCase(Locale.ROOT))
        .collect(joining(", "));
  }

  private static List<NamedStatement> named(String name, String text) {
    try {
      return List.of(
          new NamedStatement(
              name,
              BankFile.open(ByteSource.wrap(text.getBytes(UTF_8)), ZoneOffset.UTC).orElseThrow()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  UnmatchedReturns person() {
    return new UnmatchedReturns(ledger());
  }

  /** The number of the last line that was taken. */
  long lastLine() {
    return results.get(results.size() - 1).number();
  }

  /** The references that lines are stopping. */
  List<String> stopped() {
    return ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT DISTINCT reference FROM questioned_debt ORDER BY 1",
                    row -> row.text("reference")));
  }

  /** Each as in "4 returned -10.00", with the day of the month. */
  List<String> movements() {
    return ledger()
        .snapshot(
            tx -> {
              List<String> rows = new ArrayList<>();
              Movements.forEach(
                  tx,
                  MONDAY,
                  MONDAY.plusDays(20),
                  row ->
                      rows.add(
                          row.bookedOn().getDayOfMonth()
                              + " "
                              + row.kind().word()
                              + " "
                              + row.amount()));
              return rows;
            });
  }

  static String statusReport(String about, String group, String items) {
    return "<Document><CstmrPmtStsRpt><OrgnlGrpInfAndSts><OrgnlMsgNmId>%s</OrgnlMsgNmId>%s</OrgnlGrpInfAndSts><OrgnlPmtInfAndSts>%s</OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>"
        .formatted(about, group, items);
  }

  /** The status and the code may be empty. */
  static String status(String id, String status, String code) {
    return "<TxInfAndSts><OrgnlEndToEndId>%s</OrgnlEndToEndId><TxSts>%s</TxSts><StsRsnInf><Rsn><Cd>%s</Cd></Rsn></StsRsnInf></TxInfAndSts>"
        .formatted(id, status, code);
  }

  /** One entry of USD 10.00, dated the test's Monday. With no code it has no addenda. */
  static String nacha(int transactionCode, String id, String code, String trace) {
    int records = code.isEmpty() ? 1 : 2;
    boolean debit = transactionCode % 10 >= 5;
    String totals = "%010d%012d%012d".formatted(12345678, debit ? 1000 : 0, debit ? 0 : 1000);
    return String.join(
        "\n",
        "101 ABANKXXXX 9876543212701040600A094101",
        "%-50sPPD%-26s123456780000001".formatted("5200A COLLECTOR", "INVOICES"),
        "6%d123456780%-17s%010d%-15s%-25s%s"
            .formatted(transactionCode, "555", 1000, id, "A PAYER", trace),
        code.isEmpty() ? "" : "799" + code + trace,
        "8200%06d%s".formatted(records, totals),
        "9000001000001%08d%s".formatted(records, totals));
  }
}
