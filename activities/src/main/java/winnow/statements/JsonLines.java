package winnow.statements;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.workflows.format.Text;

/** Reads Winnow's own form of a line: an object of a JSON list or a feed, or a row of a table. */
public final class JsonLines {
  /** Fields with other names are ignored. An empty or null field is no field. */
  public static StatementLine read(long place, JsonNode json, ZoneId zone) {
    return read(place, json, zone, Optional::empty);
  }

  /** {@code order} is asked for only if the date could be read in either. */
  public static StatementLine read(
      long place, JsonNode json, ZoneId zone, Supplier<Optional<LineDates.Order>> order) {
    if (!json.isObject()) {
      throw new BadFileException(
          place, "each line must be an object with a status, and a debit_id, reference or user_id");
    }
    StatementLine.Ids ids =
        new StatementLine.Ids(
            text(place, json, "debit_id"),
            text(place, json, "reference"),
            text(place, json, "user_id"));
    if (ids.equals(StatementLine.Ids.NONE)) {
      throw new BadFileException(place, "it has no debit_id, reference or user_id");
    }
    String date = text(place, json, "date");
    return new StatementLine(
        kind(place, text(place, json, "status")),
        place,
        ids,
        LineValues.amount(place, text(place, json, "amount")),
        LineValues.upperCase(text(place, json, "currency")),
        text(place, json, "code"),
        date == null ? null : LineDates.read(place, date, zone, order),
        List.of(),
        null,
        null);
  }

  private static StatementLine.Kind kind(long place, @Nullable String status) {
    if (status == null) {
      throw new BadFileException(place, "it has no status, which must be settled or returned");
    }
    return switch (status.toLowerCase(Locale.ROOT)) {
      case "settled" -> StatementLine.Kind.SETTLED;
      case "returned" -> StatementLine.Kind.RETURNED;
      default -> throw BadFileException.at(place, status, "the status must be settled or returned");
    };
  }

  private static @Nullable String text(long place, JsonNode json, String field) {
    JsonNode value = json.path(field);
    if (value.isMissingNode() || value.isNull()) {
      return null;
    }
    if (!value.isTextual() && !value.isNumber()) {
      throw new BadFileException(place, "its " + field + " must be text or a number");
    }
    // A huge exponent is left as it is, to be refused and not written out.
    boolean plain = value.isNumber() && Math.abs(value.decimalValue().scale()) <= 30;
    String text = plain ? value.decimalValue().toPlainString() : value.asText().strip();
    if (text.length() > LineValues.LONGEST_TEXT) {
      throw new BadFileException(place, "its " + field + " is past the limit of 256 characters");
    }
    return text.isEmpty() ? null : Text.line(text, LineValues.LONGEST_TEXT);
  }

  private JsonLines() {}
}
