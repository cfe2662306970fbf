package winnow.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;
import winnow.jq.TimeLimit;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * What makes an entry well formed.
 *
 * @param idPattern replaces the rule that an ID is a UUID or a whole number
 * @param objectsAllowed false under the default request, which would drop every field but the
 *     user's ID. An object may then hold only that and a reference.
 * @param needsMinorUnits whether the request sends {@code minor_units}, which must not be null
 */
public record EntryRules(
    @Nullable Pattern idPattern,
    boolean objectsAllowed,
    AmountUnit amountUnit,
    boolean needsMinorUnits) {
  public static final int MOST_ENTRIES = 10_000_000;
  private static final int LONGEST_ID = 256;
  public static final int MOST_BYTES = 4096;

  /**
   * An entry, and why it is invalid if it is.
   *
   * @param identified whether its ID and reference are well formed, even if its amount is not
   */
  public record Checked(Entry entry, @Nullable String problem, boolean identified) {}

  /** For a file whose entries go into no request, such as an import. */
  public EntryRules withoutRequest() {
    return new EntryRules(idPattern, true, amountUnit);
  }

  /** For a request that does not use {@code minor_units}. */
  public EntryRules(@Nullable Pattern idPattern, boolean objectsAllowed, AmountUnit amountUnit) {
    this(idPattern, objectsAllowed, amountUnit, false);
  }

  /** {@code position} counts from 1. One past the limit refuses the whole list. */
  public Checked check(int position, JsonNode element) {
    return check(position, element, new TimeLimit());
  }

  /** For the entries of one batch, which share the time that {@code ids.pattern} may take. */
  public Checked check(int position, JsonNode element, TimeLimit limit) {
    if (position > MOST_ENTRIES) {
      throw new RefusedListException("the list is past the limit of 10 million entries");
    }
    // Most lists are bare UUIDs, which need none of the other checks and no escapes.
    if (idPattern == null
        && !needsMinorUnits
        && element.isTextual()
        && UserId.isUuid(element.asText())) {
      String uuid = element.asText();
      return new Checked(
          new Entry(
              position,
              UserId.keyOf(uuid),
              '"' + uuid + '"',
              null,
              null,
              EntryAmount.Missing.ABSENT),
          null,
          true);
    }
    JsonNode id = element.isObject() ? element.path("user_id") : element;
    String fields = element.isObject() ? Json.write(element) : null;
    String problem = idProblem(id, limit);
    if (problem == null && fields != null) {
      problem = objectProblem(element, fields);
    }
    AmountUnit.Result money = amountUnit.read(element);
    if (problem != null) {
      return new Checked(invalid(position, id, fields, money.amount()), problem, false);
    }
    JsonNode reference = element.path("reference");
    return new Checked(
        new Entry(
            position,
            UserId.keyOf(id.asText()),
            Json.write(id),
            reference.isMissingNode() ? null : References.keyOf(reference.asText()),
            fields,
            money.amount()),
        money.problem() == null && needsMinorUnits
            ? whyNoMinorUnits(money.amount())
            : money.problem(),
        true);
  }

  /** Why no entry could have this ID, if that is so. */
  public @Nullable String idProblem(String id) {
    return idProblem(TextNode.valueOf(id), new TimeLimit());
  }

  /** Null if the amount can be given in cents. */
  public static @Nullable String whyNoMinorUnits(EntryAmount amount) {
    if (amount instanceof Money money) {
      return money.minorUnits() != null
          ? null
          : "provider.request uses minor_units, and the currency is not an ISO 4217 code such as EUR";
    }
    return "provider.request uses minor_units, and the entry has no amount that is a number";
  }

  /** Keeps what a person needs to find it, and no more than the limits allow. */
  private static Entry invalid(
      int position, JsonNode id, @Nullable String fields, EntryAmount amount) {
    String text = Text.line(id.asText(), LONGEST_ID);
    JsonNode shown =
        !id.isValueNode()
            ? NullNode.instance
            : id.asText().length() > LONGEST_ID ? TextNode.valueOf(text) : id;
    return new Entry(
        position,
        UserId.keyOf(text),
        Json.write(shown),
        null,
        fields == null || isTooLarge(fields) ? null : fields,
        amount);
  }

  private @Nullable String idProblem(JsonNode id, TimeLimit limit) {
    if (id.isMissingNode()) {
      return "it has no user_id";
    }
    if (!id.isTextual() && !id.isIntegralNumber()) {
      return "an ID must be a string or a whole number";
    }
    String text = id.asText();
    String problem = nameProblem("ID", text);
    if (problem != null) {
      return problem;
    }
    if (idPattern != null) {
      return matches(idPattern, text, limit) ? null : "the ID does not match ids.pattern";
    }
    return UserId.isUuid(text) || text.chars().allMatch(c -> c >= '0' && c <= '9')
        ? null
        : "the ID is neither a UUID nor a whole number";
  }

  /**
   * A pattern that takes this long on a batch could take days on a list, so the list is refused.
   */
  private static boolean matches(Pattern pattern, String id, TimeLimit limit) {
    try {
      return limit.matches("ids.pattern", pattern, id);
    } catch (Expression.FailedException e) {
      throw new RefusedListException(e.getMessage() + ". Simplify the pattern");
    }
  }

  private @Nullable String objectProblem(JsonNode element, String fields) {
    if (!objectsAllowed && element.size() > (element.has("reference") ? 2 : 1)) {
      return "an object with other fields than user_id and reference needs provider.request, since the default request would drop them";
    }
    if (isTooLarge(fields)) {
      return "the entry is past the limit of 4 KiB, or is nested too deeply";
    }
    JsonNode reference = element.path("reference");
    if (reference.isMissingNode()) {
      return null;
    }
    // A null may be a renamed field. Read as "none", it would let a debt be collected on two days.
    return reference.isNull()
        ? "the reference is empty"
        : reference.isTextual() || reference.isIntegralNumber()
            ? referenceProblem(reference.asText())
            : "a reference must be a string or a whole number";
  }

  /** Why no entry could have this reference, if that is so. */
  public static @Nullable String referenceProblem(String reference) {
    return nameProblem("reference", References.keyOf(reference));
  }

  private static @Nullable String nameProblem(String what, String text) {
    return text.isBlank()
        ? "the " + what + " is empty"
        : text.length() > LONGEST_ID
            ? "the " + what + " is past the limit of 256 characters"
            : Text.isPlain(text) ? null : "the " + what + " holds a control or invisible character";
  }

  private static boolean isTooLarge(String fields) {
    return fields.length() > MOST_BYTES / 3 && fields.getBytes(UTF_8).length > MOST_BYTES;
  }
}
