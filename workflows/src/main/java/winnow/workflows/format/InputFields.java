package winnow.workflows.format;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.ApplicationFailure;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that somebody typed, read strictly. Each error shows the right shape. */
public final class InputFields {
  private final JsonNode object;
  private final String shape;

  public InputFields(@Nullable JsonNode json, String shape, String... known) {
    this.shape = shape;
    if (json == null || json.isNull()) {
      throw wrong("there is no input");
    }
    if (!json.isObject()) {
      throw wrong("the input is " + kind(json) + ", not an object");
    }
    this.object = json;
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!List.of(known).contains(field.getKey())) {
        throw wrong("\"" + Text.line(field.getKey(), 60) + "\" is not a known field");
      }
    }
  }

  /** For a workflow that can be started with no input at all. */
  public static InputFields optional(@Nullable JsonNode json, String shape, String... known) {
    return new InputFields(
        json == null || json.isNull() ? Json.MAPPER.createObjectNode() : json, shape, known);
  }

  /**
   * Fails if a value is still an example's placeholder, or holds a NUL, which no ledger can store.
   * A workflow calls this only from a validator, since a history may hold an update that it fails.
   */
  public static void requireFilledIn(@Nullable JsonNode json) {
    if (json == null) {
      return;
    }
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      String name = "\"" + Text.line(field.getKey(), 60) + "\"";
      for (JsonNode value :
          field.getValue().isArray() ? field.getValue() : List.of(field.getValue())) {
        if (Placeholder.isOne(value.asText())) {
          throw badInput(name + " is still the example's " + value + ". Put the real value there.");
        } else if (value.asText().indexOf('\0') >= 0) {
          throw badInput(name + " holds a NUL character. Type it again.");
        }
      }
    }
  }

  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  public String text(String name) {
    JsonNode value = required(name);
    if (!value.isTextual() || value.asText().isBlank()) {
      throw wrong("\"" + name + "\" must be some text");
    }
    return value.asText();
  }

  public List<JsonNode> list(String name) {
    JsonNode value = required(name);
    if (!value.isArray()) {
      throw wrong("\"" + name + "\" is " + kind(value) + ", not a list");
    }
    List<JsonNode> elements = new ArrayList<>();
    value.forEach(elements::add);
    return elements;
  }

  /** A list of IDs and references, which is empty if the field is not there. */
  public List<String> names(String name) {
    List<JsonNode> names = has(name) ? list(name) : List.of();
    if (!names.stream().allMatch(one -> one.isTextual() || one.isIntegralNumber())) {
      throw wrong("\"" + name + "\" may hold only IDs and references");
    }
    return names.stream().map(JsonNode::asText).toList();
  }

  /** The field {@code references}, which must name at least one debt. */
  public List<String> references(int most) {
    List<String> references = names("references");
    if (references.isEmpty() || references.size() > most) {
      throw wrong(
          "\"references\" must have 1 to " + most + " references, and has " + references.size());
    }
    return references;
  }

  /** The optional field {@code note}. */
  public @Nullable String note() {
    String note = object.path("note").asText("");
    return note.isBlank() ? null : note;
  }

  /** The optional field {@code by}: who starts a list. */
  public @Nullable String by() {
    return has("by") ? Text.line(text("by").strip(), 100) : null;
  }

  public @Nullable LocalDate date(String name) {
    if (!has(name)) {
      return null;
    }
    try {
      return Dates.parse(object.path(name).asText());
    } catch (IllegalArgumentException e) {
      throw wrong("in \"" + name + "\", " + e.getMessage());
    }
  }

  private JsonNode required(String name) {
    if (!has(name)) {
      throw wrong("\"" + name + "\" is missing");
    }
    return object.path(name);
  }

  /** Temporal must not repeat the run: the same input would fail again. */
  public ApplicationFailure wrong(String what) {
    return badInput(what + ". Use " + shape);
  }

  private static ApplicationFailure badInput(String why) {
    return ApplicationFailure.newNonRetryableFailure("Nothing was done: " + why, "BadInput");
  }

  private static String kind(JsonNode json) {
    return json.isArray()
        ? "a list"
        : json.isObject() ? "an object" : "a " + json.getNodeType().name().toLowerCase(Locale.ROOT);
  }
}
