package winnow.jq;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import okio.ByteString;
import winnow.workflows.format.Json;

/**
 * Reads a reply or a page for jq, within a bounded heap. As a tree, 32 MiB of small objects would
 * take 250 MiB, so the objects in a list stay as bytes until jq looks into them.
 */
public final class Documents {
  /** Two values under one name contradict each other, so neither is believed. */
  public static final ObjectMapper STRICT =
      Json.MAPPER.copyWith(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxStringLength(8 << 20)
                      .maxNestingDepth(200)
                      .build())
              .build());

  /** Reads one value, and refuses anything after it. */
  public static final ObjectReader ONE_VALUE =
      STRICT.readerFor(JsonNode.class).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Held while a large document or jq value is in memory, so that several cannot add up. */
  static final Lock LARGE = new ReentrantLock(true);

  private static final int SMALL_BYTES = 256 << 10;

  private static final int LAZY_BYTES = 16 << 10;

  @FunctionalInterface
  public interface Reader<T> {
    T read(JsonNode document) throws Expression.FailedException;
  }

  private final byte[] bytes;
  private long heapLeft;

  private Documents(byte[] bytes, long heapLeft) {
    this.heapLeft = heapLeft;
    this.bytes = bytes;
  }

  /** An empty body is null. Throws {@link IOException} if the bytes are not one JSON value. */
  public static <T> T read(ByteString json, int heapMib, Reader<T> reader)
      throws IOException, Expression.FailedException {
    if (json.size() <= SMALL_BYTES) {
      JsonNode tree = ONE_VALUE.readTree(json.toByteArray());
      return reader.read(tree.isMissingNode() ? NullNode.instance : tree);
    }
    LARGE.lock();
    try {
      return reader.read(new Documents(json.toByteArray(), (long) heapMib << 20).root());
    } finally {
      LARGE.unlock();
    }
  }

  private JsonNode root() throws IOException {
    try (JsonParser parser = STRICT.createParser(bytes)) {
      JsonNode root = parser.nextToken() == null ? NullNode.instance : value(parser, false);
      expectEnd(parser);
      return root;
    }
  }

  public static void expectEnd(JsonParser parser) throws IOException {
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "more follows the value");
    }
  }

  private JsonNode value(JsonParser parser, boolean inList) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      spend(80);
      ArrayNode list = STRICT.createArrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(value(parser, true));
      }
      return list;
    }
    if (token == JsonToken.START_OBJECT) {
      return inList ? listed(parser) : object(parser);
    }
    spend(
        token == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() < 10
            ? 24
            : 64 + parser.getTextLength());
    return STRICT.readTree(parser);
  }

  private JsonNode object(JsonParser parser) throws IOException {
    spend(160);
    ObjectNode object = STRICT.createObjectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      spend(128);
      parser.nextToken();
      object.set(name, value(parser, false));
    }
    return object;
  }

  private JsonNode listed(JsonParser parser) throws IOException {
    int start = offset(parser);
    if (start < 0) {
      return object(parser); // Not UTF-8, so there are no byte offsets.
    }
    int length = offset(parser.skipChildren()) + 1 - start;
    if (length <= LAZY_BYTES) {
      spend(64);
      return new UnreadObject(new Unread(bytes, start, length));
    }
    Documents part =
        new Documents(Arrays.copyOfRange(bytes, start, start + length), heapLeft - length);
    JsonNode object = part.root();
    heapLeft = part.heapLeft;
    return object;
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getByteOffset();
  }

  private void spend(int more) throws StreamConstraintsException {
    heapLeft -= more;
    if (heapLeft < 0) {
      throw new StreamConstraintsException("it holds too many values");
    }
  }

  /** Whether this is an object that is still bytes. Its numbers are written with no exponent. */
  static boolean isUnread(JsonNode value) {
    return value instanceof UnreadObject;
  }

  @SuppressWarnings("unchecked") // ObjectNode narrows the return type of deepCopy.
  private static final class UnreadObject extends ObjectNode {
    UnreadObject(Unread fields) {
      super(STRICT.getNodeFactory(), fields);
    }
  }

  /** An object's fields, parsed whenever they are asked for. */
  private static final class Unread extends AbstractMap<String, JsonNode> {
    private final byte[] bytes;
    private final int start;
    private final int length;

    Unread(byte[] bytes, int start, int length) {
      this.bytes = bytes;
      this.start = start;
      this.length = length;
    }

    @Override
    public Set<Map.Entry<String, JsonNode>> entrySet() {
      try {
        return Decimals.withoutExponents(STRICT.readTree(bytes, start, length)).properties();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Says where, and never quotes the text, which may hold a secret. */
  public static String problem(IOException e) {
    if (e instanceof StreamConstraintsException limit) {
      return "is past a limit: " + limit.getOriginalMessage().replaceAll(", from `.*`", "");
    }
    String message = String.valueOf(e.getMessage());
    if (message.startsWith("Unexpected character ('<'")) {
      return "is HTML or XML, not JSON";
    }
    JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
    return (message.startsWith("Duplicate field")
            ? "holds one field twice"
            : "is not well-formed JSON")
        + (at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")");
  }
}
