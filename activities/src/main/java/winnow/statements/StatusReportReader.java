package winnow.statements;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;
import winnow.statements.XmlCursor.Fields;

/**
 * Reads an ISO 20022 pain.002 of any version. Only its rejections count: accepted is not settled.
 */
final class StatusReportReader {
  private static final String GROUP = "OrgnlGrpInfAndSts/";
  private static final String REJECTED = "RJCT";

  private final XmlCursor xml;
  private final ZoneId zone;
  private final Consumer<StatementLine> lines;

  /** How many items the report has named as rejected so far. */
  private long rejectedItems;

  private boolean rejectedABatch;

  StatusReportReader(XmlCursor xml, ZoneId zone, Consumer<StatementLine> lines) {
    this.xml = xml;
    this.zone = zone;
    this.lines = lines;
  }

  void readMessage() throws XMLStreamException {
    Fields report =
        xml.read(
            (path, message) -> {
              switch (path) {
                case "OrgnlPmtInfAndSts" -> readBatch(message);
                case "TxInfAndSts" -> readItem(message, null); // Version 02 has no batches.
                default -> {
                  return false;
                }
              }
              return true;
            });
    if (REJECTED.equals(report.get(GROUP + "GrpSts"))
        && !rejectedABatch
        && !namesAll(rejectedItems, CamtTotals.count(report, GROUP + "OrgnlNbOfTxs"))) {
      lines.accept(wholeRejection(report, null));
    }
  }

  private void readBatch(Fields message) throws XMLStreamException {
    long before = rejectedItems;
    Fields batch =
        xml.read(
            (path, soFar) -> {
              if (path.equals("TxInfAndSts")) {
                readItem(message, soFar);
              }
              return path.equals("TxInfAndSts");
            });
    if (REJECTED.equals(batch.get("PmtInfSts"))
        && !namesAll(rejectedItems - before, CamtTotals.count(batch, "OrgnlNbOfTxs"))) {
      rejectedABatch = true;
      lines.accept(wholeRejection(message, batch));
    }
  }

  /**
   * Whether the rejected items that were named are all that was sent, as far as the report says.
   */
  private static boolean namesAll(long named, @Nullable Integer sent) {
    return named > 0 && (sent == null || named >= sent);
  }

  private void readItem(Fields message, @Nullable Fields batch) throws XMLStreamException {
    Fields item = xml.read();
    String status =
        firstOf(
            item.get("TxSts"),
            batch == null ? null : batch.get("PmtInfSts"),
            message.get(GROUP + "GrpSts"));
    rejectedItems += REJECTED.equals(status) ? 1 : 0;
    // A rejected refund may carry the reference of the debit that it refunds.
    boolean transfer =
        Objects.toString(message.get(GROUP + "OrgnlMsgNmId"), "").startsWith("pain.001");
    if (!REJECTED.equals(status) || transfer) {
      lines.accept(StatementLine.other(item.line));
      return;
    }
    List<String> calls = calls(message, batch);
    lines.accept(
        new StatementLine(
            Kind.REJECTED,
            item.line,
            Ids.ofSender(item.get("OrgnlEndToEndId"), item.get("OrgnlInstrId")),
            LineValues.amount(item.line, item.get("OrgnlTxRef/Amt/InstdAmt")),
            LineValues.upperCase(item.get("OrgnlTxRef/Amt/InstdAmt@Ccy")),
            firstOf(reason(item, ""), reason(message, batch)),
            date(message),
            Stream.concat(calls.stream(), item.all("OrgnlPmtInfId").stream()).toList(),
            null,
            item.get("StsId")));
  }

  private StatementLine wholeRejection(Fields message, @Nullable Fields batch) {
    return new StatementLine(
        Kind.FILE_REJECTED,
        batch == null ? message.line : batch.line,
        Ids.NONE,
        null,
        null,
        reason(message, batch),
        date(message),
        calls(message, batch),
        null,
        message.get("GrpHdr/MsgId"));
  }

  private static @Nullable String reason(Fields message, @Nullable Fields batch) {
    return firstOf(batch == null ? null : reason(batch, ""), reason(message, GROUP));
  }

  private static @Nullable String reason(Fields fields, String prefix) {
    return fields.get(
        prefix + "StsRsnInf/Rsn/Cd",
        prefix + "StsRsnInf/Rsn/Prtry",
        prefix + "StsRsnInf/StsRsn/Cd");
  }

  private static List<String> calls(Fields message, @Nullable Fields batch) {
    return Stream.of(
            message.get(GROUP + "OrgnlMsgId"), batch == null ? null : batch.get("OrgnlPmtInfId"))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private @Nullable LocalDate date(Fields message) {
    return LineValues.date(message.line, message.get("GrpHdr/CreDtTm"), zone);
  }

  private static @Nullable String firstOf(@Nullable String... values) {
    return Stream.of(values).filter(Objects::nonNull).findFirst().orElse(null);
  }
}
