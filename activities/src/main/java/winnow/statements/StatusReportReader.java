package winnow.statements;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;

/** Reads an ISO 20022 pain.002 of any version. Accepted is not settled. */
final class StatusReportReader {
  private static final String GROUP = "OrgnlGrpInfAndSts/";
  private static final String REJECTED = "RJCT";
  private static final String CANCELLED = "CANC";
  private static final String PARTLY = "PART";

  /** Accepted at some stage, received, or pending. */
  private static final Pattern ON_ITS_WAY = Pattern.compile("AC[A-Z]{2}|RCVD|PDNG|PATC|PRES");

  private static final Pattern NAMED_MESSAGE =
      Pattern.compile("[a-z]{4}[._ ]?\\d{3}|^MT ?\\d{3}", Pattern.CASE_INSENSITIVE);
  private static final Pattern DIRECT_DEBITS =
      Pattern.compile("pain[._ ]?008", Pattern.CASE_INSENSITIVE);

  /** What a batch, or the whole report, has said of its items. */
  private static final class Tally {
    long items;

    /** The items that were rejected or are in question. */
    long failed;

    /** How many rejections {@code NbOfTxsPerSts} gives. Null if it has none. */
    @Nullable Long counted;

    /** Whether a batch had a line of its own, which a person will see. */
    boolean hasBatchLine;
  }

  private final XmlCursor xml;
  private final ZoneId zone;
  private final Consumer<StatementLine> lines;
  private final Tally all = new Tally();

  StatusReportReader(XmlCursor xml, ZoneId zone, Consumer<StatementLine> lines) {
    this.xml = xml;
    this.zone = zone;
    this.lines = lines;
  }

  void readMessage() throws XMLStreamException {
    // Version 02 has no batches, so its items stand in the message itself.
    Fields report =
        xml.read(
            Map.of(
                "OrgnlPmtInfAndSts",
                this::readBatch,
                "TxInfAndSts",
                message -> readItem(message, null, all),
                GROUP + "NbOfTxsPerSts",
                message -> readCount(all)));
    if (!all.hasBatchLine) {
      endPart(report, null, all);
    }
  }

  private void readBatch(Fields message) throws XMLStreamException {
    Tally tally = new Tally();
    Fields batch =
        xml.read(
            Map.of(
                "TxInfAndSts",
                soFar -> readItem(message, soFar, tally),
                "NbOfTxsPerSts",
                soFar -> readCount(tally)));
    all.items += tally.items;
    all.failed += tally.failed;
    endPart(message, batch, tally);
  }

  private void readCount(Tally tally) throws XMLStreamException {
    Fields count = xml.read();
    int rejected =
        REJECTED.equals(count.upperCase("DtldSts"))
            ? requireNonNullElse(count.count("DtldNbOfTxs"), 0)
            : 0;
    tally.counted = requireNonNullElse(tally.counted, 0L) + rejected;
  }

  /** A batch or the whole report is a line of its own if more failed than it names. */
  private void endPart(Fields message, @Nullable Fields batch, Tally tally) {
    String status =
        batch == null ? message.upperCase(GROUP + "GrpSts") : batch.upperCase("PmtInfSts");
    Integer sent =
        batch == null ? message.count(GROUP + "OrgnlNbOfTxs") : batch.count("OrgnlNbOfTxs");
    Question question;
    if (REJECTED.equals(status) || CANCELLED.equals(status)) {
      if (tally.failed > 0 && (sent == null || tally.failed >= sent)) {
        return;
      }
      question = REJECTED.equals(status) ? null : Question.CANCELLED;
    } else if (tally.counted == null
        ? PARTLY.equals(status) && tally.items == 0
        : tally.failed < tally.counted) {
      question = Question.UNNAMED_REJECTIONS;
    } else {
      return;
    }
    all.hasBatchLine = true;
    long place = batch == null ? message.line : batch.line;
    lines.accept(
        isAboutOtherMoney(message)
            ? StatementLine.other(place)
            : new StatementLine(
                question == null ? Kind.FILE_REJECTED : Kind.UNCLEAR,
                place,
                Ids.NONE,
                null,
                null,
                reason(message, batch),
                date(message),
                calls(message, batch),
                null,
                message.get("GrpHdr/MsgId"),
                question));
  }

  private void readItem(Fields message, @Nullable Fields batch, Tally tally)
      throws XMLStreamException {
    Fields item = xml.read();
    String status =
        firstOf(
            item.upperCase("TxSts"),
            batch == null ? null : batch.upperCase("PmtInfSts"),
            message.upperCase(GROUP + "GrpSts"));
    Question question = REJECTED.equals(status) ? null : questionAbout(item, status);
    Kind kind =
        REJECTED.equals(status) ? Kind.REJECTED : question != null ? Kind.UNCLEAR : Kind.ACCEPTED;
    tally.items++;
    tally.failed += kind == Kind.ACCEPTED ? 0 : 1;
    Ids ids = Ids.ofSender(item.get("OrgnlEndToEndId"), item.get("OrgnlInstrId"));
    if (ids.equals(Ids.NONE) && item.debitIds.size() == 1) {
      ids = new Ids(item.debitIds.iterator().next(), null, null);
    }
    lines.accept(
        isAboutOtherMoney(message) || (kind == Kind.ACCEPTED && ids.debitId() == null)
            ? StatementLine.other(item.line)
            : new StatementLine(
                kind,
                item.line,
                ids,
                LineValues.amount(item.line, item.get("OrgnlTxRef/Amt/InstdAmt")),
                item.upperCase("OrgnlTxRef/Amt/InstdAmt@Ccy"),
                firstOf(reason(item, ""), reason(message, batch)),
                date(message),
                Stream.concat(calls(message, batch).stream(), item.all("OrgnlPmtInfId").stream())
                    .toList(),
                null,
                item.get("StsId"),
                question));
  }

  /** A bank's own reason code, with no status, is often a remark on an item that it accepted. */
  private static @Nullable Question questionAbout(Fields item, @Nullable String status) {
    if (CANCELLED.equals(status)) {
      return Question.CANCELLED;
    }
    boolean unclear =
        item.get("TxSts") == null
            ? item.get("StsRsnInf/Rsn/Cd", "StsRsnInf/StsRsn/Cd") != null
            : !ON_ITS_WAY.matcher(requireNonNull(status)).matches();
    return unclear ? Question.NO_STATUS : null;
  }

  /** A rejected refund may carry the reference of the debit that it refunds. */
  private static boolean isAboutOtherMoney(Fields message) {
    String name = Objects.toString(message.get(GROUP + "OrgnlMsgNmId"), "");
    return NAMED_MESSAGE.matcher(name).find() && !DIRECT_DEBITS.matcher(name).find();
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
