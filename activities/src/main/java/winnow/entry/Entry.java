package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * One element of a list.
 *
 * @param position in the list, from 1
 * @param userKey what its user is compared by
 * @param userJson its user's ID as it came, in JSON
 * @param reference what its debt is compared by, if it names one
 * @param fields the whole entry in JSON, if it came as an object
 */
public record Entry(
    int position,
    String userKey,
    String userJson,
    @Nullable String reference,
    @Nullable String fields,
    EntryAmount amount) {
  public Optional<Money> money() {
    return amount instanceof Money money ? Optional.of(money) : Optional.empty();
  }

  /**
   * Whether the two may be the same debt: they have one reference, or one user while either has no
   * reference.
   */
  public boolean isTwinOf(Entry other) {
    return (reference != null && other.reference != null)
        ? reference.equals(other.reference)
        : userKey.equals(other.userKey);
  }

  /**
   * Whether skipping one of two twins for the other costs no money: they have the same reference
   * and amount, or the same date and fields but for the spelling of the ID.
   */
  public boolean isPlainlySameDebt(Entry twin, boolean sameDate) {
    if (reference != null && twin.reference != null) {
      return moneyKey().equals(twin.moneyKey());
    }
    return sameDate
        && (Objects.equals(fields, twin.fields) || otherFields().equals(twin.otherFields()));
  }

  private JsonNode otherFields() {
    return ((ObjectNode) asObject()).without("user_id");
  }

  /**
   * Equal for two entries if they have the same amount and currency, or if neither has an amount.
   */
  public String moneyKey() {
    return moneyKey(amount, fields);
  }

  public static String moneyKey(EntryAmount amount, @Nullable String fields) {
    if (amount instanceof Money money) {
      return money.amount().stripTrailingZeros().toPlainString() + " " + money.currency();
    }
    if (amount == EntryAmount.Missing.ABSENT || fields == null) {
      return "";
    }
    JsonNode object = Json.read(fields);
    return object.path("amount") + " " + object.path("currency");
  }

  public UserId userId() {
    // Nearly every ID is a string with no escapes, and a parser for each would cost more than the
    // call.
    boolean plain = userJson.startsWith("\"") && userJson.indexOf('\\') < 0;
    return plain
        ? UserId.of(userJson.substring(1, userJson.length() - 1))
        : new UserId(Json.read(userJson));
  }

  /** As a result lists it, with its reference spelled as it came. */
  public LeftOut leftOut(Outcome outcome, @Nullable String reason) {
    String spelled =
        reference == null ? null : Text.line(asObject().path("reference").asText(), 300);
    return new LeftOut(userId(), outcome, reason, spelled);
  }

  /** As {@code provider.request} sees it. */
  public JsonNode asObject() {
    return fields != null
        ? Json.read(fields)
        : Json.MAPPER.createObjectNode().set("user_id", userId().json());
  }
}
