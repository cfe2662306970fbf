package winnow.statements;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.workflows.format.Json;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/**
 * One thing that a statement says, whatever its format.
 *
 * @param place where it stands in its file, for messages
 * @param amount in major units, without fees
 * @param date when the bank booked or reported it
 * @param calls the sender's IDs for the message and the batch, which may name an attempt
 * @param count how many debits a batch or a sum covers, if it says
 * @param bankReference the bank's own ID, which tells apart lines that are otherwise equal
 * @param question set if the line is {@link Kind#UNCLEAR} or {@link Kind#UNCLEAR_IF_OURS}, or if it
 *     stands for a settlement on record that is in question
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StatementLine(
    Kind kind,
    long place,
    Ids ids,
    @Nullable BigDecimal amount,
    @Nullable String currency,
    @Nullable String code,
    @Nullable LocalDate date,
    List<String> calls,
    @Nullable Integer count,
    @Nullable String bankReference,
    @Nullable Question question) {

  /** Banks' fields take 35 characters, so senders often drop an attempt ID's hyphens. */
  public static final Pattern ATTEMPT_ID =
      Pattern.compile(
          "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})(?!\\p{XDigit})");

  /** A line whose meaning is clear. */
  public StatementLine(
      Kind kind,
      long place,
      Ids ids,
      @Nullable BigDecimal amount,
      @Nullable String currency,
      @Nullable String code,
      @Nullable LocalDate date,
      List<String> calls,
      @Nullable Integer count,
      @Nullable String bankReference) {
    this(kind, place, ids, amount, currency, code, date, calls, count, bankReference, null);
  }

  /** What a line says. */
  public enum Kind implements LowercaseEnum {
    /** A debit was paid. */
    SETTLED,
    /** Money came in with a sender's ID. It may be a debit of ours, or any other payment. */
    CREDIT,
    /** Money came in for a whole batch, with no word of its items. */
    BATCH_CREDIT,
    /** A debit came back. */
    RETURNED,
    /** The bank rejected a debit of one message, in a pain.002. */
    REJECTED,
    /** The bank rejected a whole message or batch. */
    FILE_REJECTED,
    /** A NACHA notice of change: the customer's account details must be corrected. */
    NOTICE,
    /** The bank has accepted a debit that has a debit ID. That is not yet a settlement. */
    ACCEPTED,
    /** It is about a debit of ours, and does not say for sure where the money is. */
    UNCLEAR,
    /**
     * Likewise if the ledger knows the call or the reference that it names. If not, other money.
     */
    UNCLEAR_IF_OURS,
    /** Money that is no debit of ours, or that is not booked yet. */
    OTHER;

    /** Whether it says for sure that a debit failed. */
    public boolean takesMoneyBack() {
      return this == RETURNED || this == REJECTED || this == FILE_REJECTED;
    }
  }

  /** What a line names its debit by. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Ids(@Nullable String debitId, @Nullable String reference, @Nullable String userId) {
    public static final Ids NONE = new Ids(null, null, null);

    /**
     * From a format's fields for the sender's own IDs. A debit ID counts in either field, and
     * anything else in the first is a reference.
     */
    static Ids ofSender(@Nullable String endToEnd, @Nullable String instruction) {
      for (String field : Arrays.asList(endToEnd, instruction)) {
        if (field != null && DebitId.parse(field).isPresent()) {
          return new Ids(field.strip().toUpperCase(Locale.ROOT), null, null);
        }
      }
      return endToEnd == null || endToEnd.isEmpty() || endToEnd.equalsIgnoreCase("NOTPROVIDED")
          ? NONE
          : new Ids(null, endToEnd, null);
    }
  }

  static StatementLine other(long place) {
    return new StatementLine(
        Kind.OTHER, place, Ids.NONE, null, null, null, null, List.of(), null, null);
  }

  /**
   * Whether its reference is from a bank's one field for the sender's own ID. Some senders put the
   * user's ID there. Every return of a bank's format has a bank reference, if only an empty one.
   */
  public boolean referenceMayBeAUser() {
    return ids.reference() != null
        && kind != Kind.SETTLED
        && (kind != Kind.RETURNED || bankReference != null);
  }

  /** Whether the bank booked it as money that came into the account. */
  public boolean bringsMoneyIn() {
    return kind == Kind.SETTLED
        || kind == Kind.CREDIT
        || kind == Kind.BATCH_CREDIT
        || question == Question.REVERSAL
        || question == Question.TRANSFER
        || question == Question.OTHER_SETTLEMENT;
  }

  /** Whether the bank booked it as money that left the account. A rejection moves none. */
  public boolean takesMoneyOut() {
    return kind == Kind.RETURNED || (question != null && question.isMoneyOut());
  }

  public StatementLine with(Ids other) {
    return new StatementLine(
        kind, place, other, amount, currency, code, date, calls, count, bankReference, question);
  }

  /**
   * Equal for two lines that say the same, wherever they stand and however they spell a number.
   * Ledgers store these, so a line that an earlier release read must keep its fingerprint.
   */
  public ByteString fingerprint() {
    String plainAmount = amount == null ? null : amount.stripTrailingZeros().toPlainString();
    List<@Nullable Object> values =
        new ArrayList<>(
            Arrays.asList(
                kind, ids, plainAmount, currency, code, date, calls, count, bankReference));
    if (question != null) {
      values.add(question);
    }
    return ByteString.encodeUtf8(Json.write(values)).sha256();
  }

  /** In the form that {@code reconcile} also reads. */
  public ObjectNode json() {
    String status =
        switch (kind) {
          case SETTLED, CREDIT, BATCH_CREDIT -> "settled";
          case RETURNED, REJECTED -> "returned";
          case UNCLEAR, UNCLEAR_IF_OURS -> "unclear";
          case FILE_REJECTED, NOTICE, ACCEPTED, OTHER -> kind.word();
        };
    return Json.MAPPER
        .createObjectNode()
        .put("debit_id", ids.debitId())
        .put("reference", ids.reference())
        .put("user_id", ids.userId())
        .put("status", status)
        .put("amount", amount == null ? null : amount.toPlainString())
        .put("currency", currency)
        .put("code", code)
        .put("date", date == null ? null : date.toString());
  }

  /** As in "return of reference inv-7, EUR 10.00, code AM04, dated 2027-01-04". */
  public String describe() {
    String name =
        ids.debitId() != null
            ? "debit " + ids.debitId()
            : ids.reference() != null
                ? "reference " + ids.reference()
                : ids.userId() != null ? "a debit of user " + ids.userId() : null;
    return Text.line(
        words(name, String.join(" / ", calls), currency, code)
            + (date == null ? "" : ", dated " + date),
        700);
  }

  /**
   * For Temporal's history and for logs. A bank's fields may hold a name or an account number, so
   * this has only the amount, the code if it looks like one, and a name that the ledger knows.
   */
  public String describeAs(@Nullable String knownName) {
    return Text.line(
        words(
            knownName,
            "",
            currency != null && currency.matches("[A-Z]{3}") ? currency : null,
            code != null && code.matches("[\\w-]{1,12}") && code.replaceAll("\\D", "").length() < 6
                ? code
                : null),
        700);
  }

  private String words(
      @Nullable String name, String call, @Nullable String unit, @Nullable String reason) {
    String debit = requireNonNullElse(name, "a debit");
    String what =
        switch (kind) {
          case SETTLED, CREDIT -> "settlement of " + debit;
          case RETURNED -> "return of " + debit;
          case REJECTED -> "rejection of " + debit;
          case ACCEPTED -> "acceptance of " + debit;
          case NOTICE -> "notice of change for " + debit;
          case BATCH_CREDIT -> "credit for a batch " + call;
          case FILE_REJECTED -> "rejection of the whole file or batch " + call;
          case UNCLEAR, UNCLEAR_IF_OURS ->
              requireNonNull(question).noun() + (name == null ? " " + call : " for " + name);
          case OTHER -> "other money";
        };
    return what.strip()
        + (amount == null ? "" : ", " + Text.money(unit, amount))
        + (reason == null ? "" : ", code " + reason);
  }
}
