package winnow.operator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.store.Act;
import winnow.workflows.format.InputFields;

/** One update's JSON object, read strictly. Each has {@code by}, and may have {@code note}. */
record UpdateInput(JsonNode json, InputFields fields, Act act) {
  /**
   * {@code example} is the update's other fields as they look in JSON, such as {@code "id": "42"}.
   */
  static UpdateInput of(@Nullable JsonNode json, String example, String... known) {
    InputFields fields =
        new InputFields(
            json,
            "{"
                + (example.isEmpty() ? "" : example + ", ")
                + "\"by\": \"your name\"}, and add a \"note\" if you like.",
            Stream.concat(Stream.of(known), Stream.of("by", "note")).toArray(String[]::new));
    return new UpdateInput(requireNonNull(json), fields, actOf(fields.text("by"), json));
  }

  /** For the input of an update that was carried out, which is known to have {@code by}. */
  static Act actOf(JsonNode json) {
    return actOf(json.path("by").asText(), json);
  }

  private static Act actOf(String by, JsonNode json) {
    return new Act(by, json.path("note").asText(""));
  }

  static UpdateInput withId(@Nullable JsonNode json) {
    return of(json, "\"id\": \"42\"", "id");
  }

  String id() {
    return textOrNumber("id");
  }

  private String textOrNumber(String name) {
    return json.path(name).isIntegralNumber() ? json.path(name).asText() : fields.text(name);
  }

  LocalDate date() {
    LocalDate date = fields.date("date");
    if (date == null) {
      throw fields.wrong("\"date\" is missing");
    }
    return date;
  }

  /** Pages count from 1. */
  int page() {
    return fields.has("page") ? number("page") : 1;
  }

  int number(String name) {
    String number = textOrNumber(name);
    if (!number.matches("[1-9][0-9]{0,8}")) {
      throw fields.wrong("\"" + name + "\" must be a whole number from 1");
    }
    return Integer.parseInt(number);
  }
}
