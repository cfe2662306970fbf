package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** A user's ID exactly as it came: a number stays a number, and a string a string. */
public record UserId(@JsonValue JsonNode json) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public UserId {}

  public static UserId of(long number) {
    return new UserId(LongNode.valueOf(number));
  }

  public static UserId of(String text) {
    return new UserId(TextNode.valueOf(text));
  }

  /** An ID typed where there are no types. Digits are a number, unless that would lose a zero. */
  public static UserId typed(String text) {
    return text.matches("0|[1-9][0-9]{0,255}") ? new UserId(Json.read(text)) : of(text);
  }

  /** What IDs are compared by: 42 is "42", "007" is not 7, and a UUID has no case. */
  public String key() {
    return keyOf(json.asText());
  }

  public static String keyOf(String text) {
    return isUuid(text) ? text.toLowerCase(Locale.ROOT) : text;
  }

  /** Not a regex, which would be a tenth of the time that a long list takes to store. */
  public static boolean isUuid(String text) {
    if (text.length() != 36) {
      return false;
    }
    for (int at = 0; at < 36; at++) {
      boolean dash = at == 8 || at == 13 || at == 18 || at == 23;
      if (dash ? text.charAt(at) != '-' : !HexFormat.isHexDigit(text.charAt(at))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UserId id && key().equals(id.key());
  }

  @Override
  public int hashCode() {
    return key().hashCode();
  }

  @Override
  public String toString() {
    return Text.line(json.asText(), 256);
  }
}
