package winnow.statements;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;
import winnow.statements.XmlCursor.Fields;

/** Reads an ISO 20022 camt.052, camt.053 or camt.054 message of any version. */
final class CamtReader {
  private static final Set<String> ACCOUNT_REPORTS = Set.of("Rpt", "Stmt", "Ntfctn");

  /** The debit's own amount comes first. A booked amount may include the bank's fee. */
  private static final List<String> AMOUNTS =
      List.of("AmtDtls/InstdAmt/Amt", "AmtDtls/TxAmt/Amt", "Amt");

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
                totals.add(new Booking(message).read());
              }
              return path.equals("Ntry");
            });
    totals.check(message, report);
  }

  /** One {@code Ntry}. It may hold any number of transactions, so only the last one is kept. */
  private final class Booking {
    private final Fields message;
    private @Nullable Fields batch;
    private @Nullable Fields last;
    private BigDecimal lastFees = BigDecimal.ZERO;
    private BigDecimal entryFees = BigDecimal.ZERO;
    private long transactions;
    private boolean namesAnItem;
    private boolean hasSeveralBatches;

    Booking(Fields message) {
      this.message = message;
    }

    Fields read() throws XMLStreamException {
      Fields entry = xml.read(this::readPart);
      if (entry.get("Amt") == null || !Set.of("CRDT", "DBIT").contains(direction(entry, entry))) {
        throw new BadStatementException(entry.line, "this Ntry lacks its Amt or its CdtDbtInd");
      }
      endBatch(entry);
      return entry;
    }

    private boolean readPart(String path, Fields entry) throws XMLStreamException {
      switch (path) {
        case "NtryDtls/Btch", "Btch" -> {
          if (batch != null || last != null) {
            hasSeveralBatches = true;
            endBatch(entry);
          }
          batch = xml.read();
        }
        case "NtryDtls/TxDtls", "TxDtls" -> {
          transactions++;
          endTransaction(entry);
          lastFees = BigDecimal.ZERO;
          last = xml.read(this::readTransactionPart);
        }
        case "Chrgs/Rcrd" -> entryFees = entryFees.add(includedFee(xml.read()));
        default -> {
          return false;
        }
      }
      return true;
    }

    private boolean readTransactionPart(String path, Fields transaction) throws XMLStreamException {
      if (path.equals("Chrgs/Rcrd")) {
        lastFees = lastFees.add(includedFee(xml.read()));
      }
      return path.equals("Chrgs/Rcrd");
    }

    private void endTransaction(Fields entry) {
      if (last == null) {
        return;
      }
      Ids ids = Ids.ofSender(last.get("Refs/EndToEndId"), last.get("Refs/InstrId"));
      boolean credit = direction(last, entry).equals("CRDT");
      // A credit with RtrInf is a payment out that came back.
      if (isBooked(entry) && !credit && last.has("RtrInf")) {
        lines.accept(item(Kind.RETURNED, ids, entry, last));
      } else if (isPayment(entry) && credit && !last.has("RtrInf") && !ids.equals(Ids.NONE)) {
        lines.accept(item(Kind.CREDIT, ids, entry, last));
      } else if (!isPayment(entry) || !credit || last.has("RtrInf")) {
        lines.accept(StatementLine.other(last.line));
      } else {
        return; // It names nothing, so it is counted with its batch.
      }
      namesAnItem = true;
    }

    private void endBatch(Fields entry) {
      endTransaction(entry);
      if (!namesAnItem) {
        boolean credit = isPayment(entry) && direction(entry, entry).equals("CRDT");
        lines.accept(
            credit && (batch != null || !calls().isEmpty())
                ? batchCredit(entry)
                : StatementLine.other(entry.line));
      }
      batch = null;
      last = null;
      namesAnItem = false;
    }

    private StatementLine item(Kind kind, Ids ids, Fields entry, Fields transaction) {
      // The entry's amount is the transaction's only if it has no other.
      boolean alone =
          transactions == 1
              && !hasSeveralBatches
              && Objects.requireNonNullElse(batchCount(), 1) == 1;
      BigDecimal fees = alone && lastFees.signum() == 0 ? entryFees : lastFees;
      Money money =
          amount(
              alone ? List.of(transaction, entry) : List.of(transaction),
              kind == Kind.CREDIT ? fees : fees.negate());
      return new StatementLine(
          kind,
          transaction.line,
          ids,
          money == null ? null : money.amount(),
          money == null ? null : money.currency(),
          transaction.get("RtrInf/Rsn/Cd", "RtrInf/Rsn/Prtry", "RtrInf/RtrRsn/Cd"),
          date(entry),
          calls(),
          null,
          Stream.of(
                  entry.get("AcctSvcrRef"),
                  transaction.get("Refs/AcctSvcrRef"),
                  transaction.get("Refs/MndtId"))
              .filter(Objects::nonNull)
              .collect(joining(" ")));
    }

    private StatementLine batchCredit(Fields entry) {
      Money money =
          batch != null && batch.get("TtlAmt") != null
              ? money(batch, "TtlAmt", BigDecimal.ZERO)
              : hasSeveralBatches ? null : amount(List.of(entry), entryFees);
      return new StatementLine(
          Kind.BATCH_CREDIT,
          entry.line,
          Ids.NONE,
          money == null ? null : money.amount(),
          money == null ? null : money.currency(),
          null,
          date(entry),
          calls(),
          batchCount(),
          entry.get("AcctSvcrRef"));
    }

    private @Nullable Integer batchCount() {
      return batch == null ? null : CamtTotals.count(batch, "NbOfTxs");
    }

    private List<String> calls() {
      return Stream.concat(
              batch == null ? Stream.of() : batch.all("MsgId", "PmtInfId").stream(),
              last == null ? Stream.of() : last.all("Refs/MsgId", "Refs/PmtInfId").stream())
          .distinct()
          .toList();
    }

    private @Nullable LocalDate date(Fields entry) {
      String date = entry.get("BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm");
      return LineValues.date(entry.line, date != null ? date : message.get("GrpHdr/CreDtTm"), zone);
    }
  }

  /** {@code correction} takes the fees out of a booked amount. */
  private static @Nullable Money amount(List<Fields> holders, BigDecimal correction) {
    for (String path : AMOUNTS) {
      for (Fields holder : holders) {
        if (holder.get(path) != null) {
          return money(holder, path, path.equals("Amt") ? correction : BigDecimal.ZERO);
        }
      }
    }
    return null;
  }

  private static Money money(Fields holder, String path, BigDecimal correction) {
    return new Money(
        requireNonNull(LineValues.amount(holder.line, holder.get(path))).add(correction),
        LineValues.upperCase(holder.get(path + "@Ccy")));
  }

  private static BigDecimal includedFee(Fields charge) {
    return isTrue(charge.get("ChrgInclInd")) && charge.get("Amt") != null
        ? money(charge, "Amt", BigDecimal.ZERO).amount()
        : BigDecimal.ZERO;
  }

  private static String direction(Fields transaction, Fields entry) {
    String own = transaction.get("CdtDbtInd");
    return own != null ? own : Objects.toString(entry.get("CdtDbtInd"), "");
  }

  private static boolean isBooked(Fields entry) {
    String status = entry.get("Sts/Cd", "Sts/Prtry", "Sts");
    if (status == null) {
      throw new BadStatementException(
          entry.line, "this Ntry lacks its Sts, which says if it is booked");
    }
    return status.equals("BOOK");
  }

  /** A credit that reverses an earlier booking settles nothing. */
  private static boolean isPayment(Fields entry) {
    return isBooked(entry) && !isTrue(entry.get("RvslInd"));
  }

  static boolean isTrue(@Nullable String flag) {
    return "true".equals(flag) || "1".equals(flag);
  }
}
