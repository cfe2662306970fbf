package winnow.operator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.store.Act;
import winnow.workflows.DebtWorkflow;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.LowercaseEnum;

/** One update's JSON object, read strictly. Each has {@code by}, and may have {@code note}. */
record UpdateInput(JsonNode json, InputFields fields, Act act) {
  /** {@code example} is the update's other fields as they look in JSON, for an error to show. */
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
    return new Act(by.strip(), json.path("note").asText(""));
  }

  /** False if it is not there. Anything but true or false is a mistake, and is not guessed at. */
  boolean flag(String name) {
    String value = fields.has(name) ? json.path(name).asText() : "false";
    if (!value.equals("true") && !value.equals("false")) {
      throw fields.wrong("\"" + name + "\" must be true or false");
    }
    return value.equals("true");
  }

  /** One of an enum's words, or {@code otherwise} if the field is not there. */
  <E extends Enum<E> & LowercaseEnum> E choice(String name, E otherwise) {
    Class<E> type = otherwise.getDeclaringClass();
    String words = Stream.of(type.getEnumConstants()).map(one -> one.word()).collect(joining(", "));
    return !fields.has(name)
        ? otherwise
        : LowercaseEnum.find(type, fields.text(name).strip())
            .orElseThrow(() -> fields.wrong("\"" + name + "\" must be one of " + words));
  }

  List<String> references() {
    return fields.references(DebtWorkflow.MOST_REFERENCES);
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
    String number = textOrNumber(name).strip();
    if (!number.matches("[1-9][0-9]{0,8}")) {
      throw fields.wrong("\"" + name + "\" must be a whole number from 1");
    }
    return Integer.parseInt(number);
  }
}
