package winnow.statements;

import java.time.ZoneId;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;

/** Reads an ISO 20022 camt.052, camt.053 or camt.054 message of any version. */
record CamtReader(XmlCursor xml, ZoneId zone, Consumer<StatementLine> lines) {
  void readMessage() throws XMLStreamException {
    XmlCursor.PartReader report = this::readAccountReport;
    xml.read(Map.of("Rpt", report, "Stmt", report, "Ntfctn", report));
  }

  private void readAccountReport(Fields message) throws XMLStreamException {
    CamtTotals totals = new CamtTotals();
    XmlCursor.PartReader entry =
        soFar -> totals.add(new CamtEntry(xml, message, zone, lines).read());
    totals.check(message, xml.read(Map.of("Ntry", entry)));
  }
}
