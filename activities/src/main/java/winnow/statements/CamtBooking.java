package winnow.statements;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;

/**
 * What one booked item of a camt entry means, or the entry itself if it has no items. It is other
 * money only if it has no debit ID and is not coded as a direct debit of ours, or if it is a fee.
 *
 * @param details the {@code TxDtls}, or the {@code Ntry} if it has none
 * @param mentioned the debit IDs anywhere in its text
 * @param namesACall whether it has the sender's ID of a message or a batch, which may be an
 *     attempt's
 */
record CamtBooking(Fields entry, Fields details, Set<String> mentioned, boolean namesACall) {
  private static final String FAMILY = "BkTxCd/Domn/Fmly/Cd";
  private static final String SUB_FAMILY = "BkTxCd/Domn/Fmly/SubFmlyCd";
  private static final Set<String> FEES = Set.of("CHRG", "FEES", "COMM");

  /** What the line is, and what it names its debit by. */
  record Meaning(Kind kind, @Nullable Question question, Ids ids) {}

  /** Empty if it is other money. Free text that names several debits gives one for each. */
  List<Meaning> meanings() {
    Ids given = Ids.ofSender(details.get("Refs/EndToEndId"), details.get("Refs/InstrId"));
    if (!isCredit() && details.has("RtrInf")) {
      return List.of(returned(given));
    }
    if (FEES.contains(code(SUB_FAMILY)) || FEES.contains(code(FAMILY))) {
      return List.of();
    }
    if (given.debitId() != null || mentioned.isEmpty()) {
      return meaning(given, given.debitId() != null).stream().toList();
    }
    return mentioned.stream()
        .flatMap(id -> meaning(new Ids(id, given.reference(), null), false).stream())
        .toList();
  }

  /** A reference outranks free text here, since the text of a retry may name the earlier debit. */
  private Meaning returned(Ids given) {
    if (isTransfer() && given.reference() != null) {
      return new Meaning(Kind.UNCLEAR, Question.TRANSFER_SENT_BACK, given);
    }
    return new Meaning(
        Kind.RETURNED,
        null,
        given.equals(Ids.NONE) && mentioned.size() == 1
            ? new Ids(mentioned.iterator().next(), null, null)
            : given);
  }

  private Optional<Meaning> meaning(Ids ids, boolean idIsInReferences) {
    boolean named = !ids.equals(Ids.NONE);
    boolean isTheOnlyDebit = idIsInReferences || mentioned.size() == 1;
    if (!isCredit() && isUnpaid() && isTheOnlyDebit) {
      return Optional.of(new Meaning(Kind.RETURNED, null, ids));
    }
    if (isTransfer() && named && !idIsInReferences) {
      return unclear(isCredit() ? Question.TRANSFER : Question.TRANSFER_SENT_BACK, ids, true);
    }
    if (!isCredit() && isReversal() && named) {
      return unclear(Question.SETTLEMENT_REVERSED, ids, true);
    }
    if (!isCredit()) {
      return unclear(isItem() || named ? Question.TAKEN_BACK : Question.SUM, ids, namesACall);
    }
    if (isReversal() || details.has("RtrInf") || isUnpaid()) {
      // With RtrInf alone it is a payment out that came back, which may have a debt's reference.
      return unclear(Question.REVERSAL, ids, namesACall || (named && isReversal()));
    }
    if (mentioned.size() > 1 && !idIsInReferences) {
      return unclear(Question.OTHER_SETTLEMENT, ids, true);
    }
    return named ? Optional.of(new Meaning(Kind.CREDIT, null, ids)) : Optional.empty();
  }

  private Optional<Meaning> unclear(Question question, Ids ids, boolean mayBeOurs) {
    if (ids.debitId() != null || isOurDirectDebit()) {
      return Optional.of(new Meaning(Kind.UNCLEAR, question, ids));
    }
    return mayBeOurs
        ? Optional.of(new Meaning(Kind.UNCLEAR_IF_OURS, question, ids))
        : Optional.empty();
  }

  /** Some banks give a sum one {@code TxDtls}, with only the batch's IDs in it. */
  boolean isItem() {
    return details.get("Refs/EndToEndId", "Refs/MndtId") != null || details.has("RltdPties/Dbtr");
  }

  boolean isCredit() {
    return "CRDT".equals(holderOf("CdtDbtInd").get("CdtDbtInd"));
  }

  /** Whether it is money that came in for good, and so may settle debits. */
  boolean isPayment() {
    return isCredit() && !isReversal() && !details.has("RtrInf") && !isUnpaid();
  }

  /** An unpaid debit in the family RDDT is one that somebody else drew on our account. */
  private boolean isOurDirectDebit() {
    return code(FAMILY).equals("IDDT") || (isUnpaid() && !code(FAMILY).equals("RDDT"));
  }

  private boolean isUnpaid() {
    return code(SUB_FAMILY).equals("UPDD");
  }

  private boolean isTransfer() {
    return code(FAMILY).equals("RCDT");
  }

  private boolean isReversal() {
    return holderOf("RvslInd").isTrue("RvslInd");
  }

  private String code(String path) {
    return Objects.toString(holderOf(path).upperCase(path), "");
  }

  /** The item if it has this value, or else the entry. */
  private Fields holderOf(String path) {
    return details.get(path) != null ? details : entry;
  }
}
