package winnow.statements;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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
 * @param count how many debits a {@link Kind#BATCH_CREDIT} covers, if it says
 * @param bankReference the bank's own ID, which tells apart lines that are otherwise equal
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
    @Nullable String bankReference) {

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
    /** Money that is no debit of ours, or that is not booked yet. */
    OTHER;

    /** Whether a person must look at a line of this kind if it matches no debit. */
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
      return Stream.of(endToEnd, instruction)
          .filter(Objects::nonNull)
          .flatMap(id -> DebitId.parse(id).stream())
          .findFirst()
          .map(id -> new Ids(id.toString(), null, null))
          .orElse(
              endToEnd == null || endToEnd.isEmpty() || endToEnd.equalsIgnoreCase("NOTPROVIDED")
                  ? NONE
                  : new Ids(null, endToEnd, null));
    }
  }

  static StatementLine other(long place) {
    return new StatementLine(
        Kind.OTHER, place, Ids.NONE, null, null, null, null, List.of(), null, null);
  }

  /** For Temporal's history and for events, which name no user. */
  public StatementLine withoutUser() {
    Ids kept = new Ids(ids.debitId(), ids.reference(), null);
    return new StatementLine(
        kind, place, kept, amount, currency, code, date, calls, count, bankReference);
  }

  /** Equal for two lines that say the same, wherever they stand and however they spell a number. */
  public ByteString fingerprint() {
    String plainAmount = amount == null ? null : amount.stripTrailingZeros().toPlainString();
    return ByteString.encodeUtf8(
            Json.write(
                Arrays.asList(
                    kind, ids, plainAmount, currency, code, date, calls, count, bankReference)))
        .sha256();
  }

  /** In the form that {@code reconcile} also reads. */
  public ObjectNode json() {
    String status =
        switch (kind) {
          case SETTLED, CREDIT, BATCH_CREDIT -> "settled";
          case RETURNED, REJECTED -> "returned";
          case FILE_REJECTED, NOTICE, OTHER -> kind.word();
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
    String what =
        switch (kind) {
          case SETTLED, CREDIT -> "settlement of " + debit();
          case RETURNED -> "return of " + debit();
          case REJECTED -> "rejection of " + debit();
          case NOTICE -> "notice of change for " + debit();
          case BATCH_CREDIT -> ("credit for a batch " + String.join(" / ", calls)).strip();
          case FILE_REJECTED ->
              ("rejection of the whole file or batch " + String.join(" / ", calls)).strip();
          case OTHER -> "other money";
        };
    return Text.line(
        what
            + (amount == null ? "" : ", " + Text.money(currency, amount))
            + (code == null ? "" : ", code " + code)
            + (date == null ? "" : ", dated " + date),
        700);
  }

  private String debit() {
    return ids.debitId() != null
        ? "debit " + ids.debitId()
        : ids.reference() != null
            ? "reference " + ids.reference()
            : ids.userId() != null ? "a debit of user " + ids.userId() : "a debit";
  }
}
