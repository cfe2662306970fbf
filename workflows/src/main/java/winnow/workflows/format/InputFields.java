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

  /** Not retryable: the same input would fail again, and a retry looks like a continued run. */
  public ApplicationFailure wrong(String what) {
    return ApplicationFailure.newNonRetryableFailure(
        "Nothing was done: " + what + ". Use " + shape, "BadInput");
  }

  private static String kind(JsonNode json) {
    return json.isArray()
        ? "a list"
        : json.isObject() ? "an object" : "a " + json.getNodeType().name().toLowerCase(Locale.ROOT);
  }
}
