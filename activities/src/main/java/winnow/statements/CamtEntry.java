package winnow.statements;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.entry.Money;
import winnow.statements.CamtBooking.Meaning;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;

/** Reads one camt {@code Ntry}. It may hold any number of items, so only the last one is kept. */
final class CamtEntry {
  private static final int MOST_REMEMBERED_IDS = 10_000;
  private static final String FEE = "Chrgs/Rcrd";

  private final XmlCursor xml;
  private final Fields message;
  private final ZoneId zone;
  private final Consumer<StatementLine> lines;
  private final CamtAmounts.Fees entryFees = new CamtAmounts.Fees();
  private final Set<String> idsOfItems = new HashSet<>();
  private CamtAmounts.Fees itemFees = new CamtAmounts.Fees();
  private @Nullable Fields batch;
  private @Nullable Fields item;
  private long items;
  private long linesOfBatch;
  private boolean batchHasAReturn;
  private boolean hasSeveralBatches;

  CamtEntry(XmlCursor xml, Fields message, ZoneId zone, Consumer<StatementLine> lines) {
    this.xml = xml;
    this.message = message;
    this.zone = zone;
    this.lines = lines;
  }

  Fields read() throws XMLStreamException {
    Fields entry =
        xml.read(
            Map.of(
                "NtryDtls/Btch",
                this::readBatch,
                "Btch",
                this::readBatch,
                "NtryDtls/TxDtls",
                this::readItem,
                "TxDtls",
                this::readItem,
                FEE,
                soFar -> entryFees.add(xml.read())));
    String side = entry.get("CdtDbtInd");
    if (entry.get("Amt") == null || !("CRDT".equals(side) || "DBIT".equals(side))) {
      throw new BadFileException(
          entry.line, "this Ntry lacks its Amt, or a CdtDbtInd of CRDT or DBIT");
    }
    endBatch(entry);
    askAboutOtherIds(entry);
    return entry;
  }

  private void readBatch(Fields entry) throws XMLStreamException {
    if (batch != null || item != null) {
      hasSeveralBatches = true;
      endBatch(entry);
    }
    batch = xml.read();
    entry.debitIds.addAll(batch.debitIds.stream().limit(1).toList());
  }

  private void readItem(Fields entry) throws XMLStreamException {
    items++;
    endItem(entry);
    itemFees = new CamtAmounts.Fees();
    item = xml.read(Map.of(FEE, soFar -> itemFees.add(xml.read())));
  }

  private void endItem(Fields entry) {
    if (item == null) {
      return;
    }
    Set<String> mentioned = item.debitIds;
    if (isAlone()) {
      mentioned.addAll(entry.debitIds);
    }
    remember(mentioned);
    List<String> calls = calls(entry);
    CamtBooking booking = new CamtBooking(entry, item, mentioned, !calls.isEmpty());
    List<Meaning> meanings = isBooked(entry) ? booking.meanings() : List.of();
    boolean isPartOfBatch =
        meanings.isEmpty()
            ? isBooked(entry) && booking.isPayment()
            : meanings.get(0).question() == Question.SUM;
    if (!isPartOfBatch) {
      Money money = meanings.size() == 1 ? itemAmount(booking, item) : null;
      emit(entry, item, meanings, money, calls);
      linesOfBatch++;
      batchHasAReturn |= meanings.stream().anyMatch(meaning -> meaning.kind() == Kind.RETURNED);
    } else if (!meanings.isEmpty()) {
      batchHasAReturn |= meanings.get(0).kind() == Kind.UNCLEAR;
    }
  }

  /** A batch is a line of its own if it has no items, or if it takes back more than it lists. */
  private void endBatch(Fields entry) {
    endItem(entry);
    List<String> calls = calls(entry);
    Set<String> mentioned = linesOfBatch == 0 && items <= 1 ? entry.debitIds : Set.of();
    CamtBooking booking = new CamtBooking(entry, entry, mentioned, !calls.isEmpty());
    boolean isWhole =
        linesOfBatch > 0
            && linesOfBatch >= requireNonNullElse(batchCount(), 0)
            && (hasSeveralBatches || linesOfBatch >= items);
    if (linesOfBatch == 0 || (!isWhole && !booking.isCredit())) {
      remember(mentioned);
      List<Meaning> meanings = isBooked(entry) ? meaningsOfBatch(booking) : List.of();
      if (linesOfBatch == 0 || !meanings.isEmpty()) {
        emit(entry, entry, meanings, meanings.size() == 1 ? batchAmount(booking) : null, calls);
      }
    }
    batch = null;
    item = null;
    linesOfBatch = 0;
    batchHasAReturn = false;
  }

  private List<Meaning> meaningsOfBatch(CamtBooking booking) {
    if (batchHasAReturn && !booking.isCredit()) {
      return List.of(new Meaning(Kind.UNCLEAR, Question.SUM, Ids.NONE));
    }
    List<Meaning> meanings = booking.meanings();
    return meanings.isEmpty() && booking.isPayment() && (batch != null || booking.namesACall())
        ? List.of(new Meaning(Kind.BATCH_CREDIT, null, Ids.NONE))
        : meanings;
  }

  /** The text of an entry with several items may name a debit that none of them does. */
  private void askAboutOtherIds(Fields entry) {
    if (idsOfItems.size() >= MOST_REMEMBERED_IDS || idsOfItems.containsAll(entry.debitIds)) {
      return;
    }
    entry.debitIds.removeAll(idsOfItems);
    CamtBooking booking = new CamtBooking(entry, entry, entry.debitIds, false);
    Question question = booking.isCredit() ? Question.OTHER_SETTLEMENT : Question.TAKEN_BACK;
    if (isBooked(entry)) {
      booking.meanings().stream()
          .map(meaning -> new Meaning(Kind.UNCLEAR, question, meaning.ids()))
          .forEach(meaning -> emit(entry, entry, List.of(meaning), null, List.of()));
    }
  }

  private void remember(Set<String> debitIds) {
    if (idsOfItems.size() < MOST_REMEMBERED_IDS) {
      idsOfItems.addAll(debitIds);
    }
  }

  private void emit(
      Fields entry,
      Fields details,
      List<Meaning> meanings,
      @Nullable Money money,
      List<String> calls) {
    if (meanings.isEmpty()) {
      lines.accept(StatementLine.other(details.line));
    }
    for (Meaning meaning : meanings) {
      boolean isBatch = meaning.kind() == Kind.BATCH_CREDIT || meaning.question() == Question.SUM;
      lines.accept(
          new StatementLine(
              meaning.kind(),
              details.line,
              meaning.ids(),
              money == null ? null : money.amount(),
              money == null ? null : money.currency(),
              details.get("RtrInf/Rsn/Cd", "RtrInf/Rsn/Prtry", "RtrInf/RtrRsn/Cd"),
              date(entry),
              calls,
              isBatch ? batchCount() : null,
              isBatch ? entry.get("AcctSvcrRef") : bankReference(entry, details),
              meaning.question()));
    }
  }

  private static String bankReference(Fields entry, Fields details) {
    List<String> parts = entry.all("AcctSvcrRef");
    parts.addAll(details.all("Refs/AcctSvcrRef", "Refs/MndtId"));
    return String.join(" ", parts);
  }

  /** Whether the entry's amount and text are those of its one item. */
  private boolean isAlone() {
    return items == 1 && !hasSeveralBatches && requireNonNullElse(batchCount(), 1) == 1;
  }

  private @Nullable Money itemAmount(CamtBooking booking, Fields details) {
    BigDecimal own = itemFees.in(details);
    BigDecimal fees = isAlone() && own.signum() == 0 ? entryFees.in(booking.entry()) : own;
    return CamtAmounts.of(
        isAlone() ? List.of(details, booking.entry()) : List.of(details),
        booking.isCredit() ? fees : fees.negate());
  }

  private @Nullable Money batchAmount(CamtBooking booking) {
    if (batch != null && batch.get("TtlAmt") != null) {
      return batch.money("TtlAmt");
    }
    BigDecimal fees = entryFees.in(booking.entry());
    return hasSeveralBatches
        ? null
        : CamtAmounts.of(List.of(booking.entry()), booking.isCredit() ? fees : fees.negate());
  }

  private @Nullable Integer batchCount() {
    return batch == null ? null : batch.count("NbOfTxs");
  }

  private List<String> calls(Fields entry) {
    Set<String> calls = new LinkedHashSet<>();
    if (batch != null) {
      calls.addAll(batch.all("MsgId", "PmtInfId"));
    }
    if (item != null) {
      calls.addAll(item.all("Refs/MsgId", "Refs/PmtInfId"));
    }
    // Money that went out with no reason may name its call anywhere.
    if ("DBIT".equals(entry.get("CdtDbtInd")) && (item == null || !item.has("RtrInf"))) {
      List<String> texts = entry.all("NtryRef", "AddtlNtryInf");
      if (item != null) {
        texts.addAll(item.all("Refs/EndToEndId", "Refs/InstrId", "RmtInf/Ustrd", "AddtlTxInf"));
      }
      StatementLine.ATTEMPT_ID
          .matcher(String.join(" ", texts))
          .results()
          .map(MatchResult::group)
          .forEach(calls::add);
    }
    return List.copyOf(calls);
  }

  private @Nullable LocalDate date(Fields entry) {
    String date = entry.get("BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm");
    return LineValues.date(entry.line, date != null ? date : message.get("GrpHdr/CreDtTm"), zone);
  }

  private static boolean isBooked(Fields entry) {
    String status = entry.get("Sts/Cd", "Sts/Prtry", "Sts");
    if (status == null) {
      throw new BadFileException(entry.line, "this Ntry lacks its Sts, which says if it is booked");
    }
    return status.equalsIgnoreCase("BOOK");
  }
}
