package winnow.statements;

import java.time.ZoneId;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import winnow.statements.XmlCursor.Fields;

/** Reads an ISO 20022 camt.052, camt.053 or camt.054 message of any version. */
final class CamtReader {
  private static final Set<String> ACCOUNT_REPORTS = Set.of("Rpt", "Stmt", "Ntfctn");

  private final XmlCursor xml;
  private final ZoneId zone;
  private final Consumer<StatementLine> lines;

  CamtReader(XmlCursor xml, ZoneId zone, Consumer<StatementLine> lines) {
    this.xml = xml;
    this.zone = zone;
    this.lines = lines;
  }

  void readMessage() throws XMLStreamException {
    xml.read(
        (path, message) -> {
          if (ACCOUNT_REPORTS.contains(path)) {
            readAccountReport(message);
          }
          return ACCOUNT_REPORTS.contains(path);
        });
  }

  private void readAccountReport(Fields message) throws XMLStreamException {
    CamtTotals totals = new CamtTotals();
    Fields report =
        xml.read(
            (path, soFar) -> {
              if (path.equals("Ntry")) {
                totals.add(new CamtEntry(xml, message, zone, lines).read());
              }
              return path.equals("Ntry");
            });
    totals.check(message, report);
  }

  static boolean isTrue(@Nullable String flag) {
    return "true".equals(flag) || "1".equals(flag);
  }
}
