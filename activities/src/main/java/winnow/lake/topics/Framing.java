package winnow.lake.topics;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a schema registry's clients put before a value: a zero byte, and a four-byte schema ID. */
final class Framing {
  static final int BYTES = 5;

  private static final String STARTS_OF_JSON = "{[\"-0123456789tfn \t\r\n";
  private static final JsonFactory UTF_8_JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

  static boolean startsWithZero(byte[] value) {
    return value.length > 0 && value[0] == 0;
  }

  static boolean isFramed(byte[] value) {
    return value.length >= BYTES && startsWithZero(value);
  }

  static int schemaId(byte[] framed) {
    return ByteBuffer.wrap(framed).getInt(1);
  }

  /** What follows the framing, if that is one JSON value. */
  static byte @Nullable [] json(byte[] value) {
    // The first byte rules out most other values, without the cost of an exception.
    if (value.length <= BYTES || STARTS_OF_JSON.indexOf(value[BYTES]) < 0) {
      return null;
    }
    byte[] rest = Arrays.copyOfRange(value, BYTES, value.length);
    try (JsonParser json = UTF_8_JSON.createParser(rest)) {
      return json.nextToken() != null
              && json.skipChildren().nextToken() == null
              && KafkaRecord.isText(rest)
          ? rest
          : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  private Framing() {}
}
