package winnow.lake.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.protobuf.UnsafeByteOperations;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Json;

/**
 * A record as it was read from Kafka.
 *
 * @param timestamp in milliseconds since 1970, or negative if it has none
 * @param headers a JSON array, in UTF-8
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // Copying each value would double the cost of a pass.
record KafkaRecord(
    int partition,
    long offset,
    long timestamp,
    byte[] headers,
    byte @Nullable [] key,
    byte @Nullable [] value) {
  private static final byte[] NO_HEADERS = "[]".getBytes(UTF_8);

  static KafkaRecord of(ConsumerRecord<byte[], byte[]> record) {
    return new KafkaRecord(
        record.partition(),
        record.offset(),
        record.timestamp(),
        json(record.headers().toArray()),
        record.key(),
        record.value());
  }

  /** An array and not an object, since a record may have one header name several times. */
  private static byte[] json(Header[] headers) {
    if (headers.length == 0) {
      return NO_HEADERS;
    }
    ArrayNode json = Json.MAPPER.createArrayNode();
    for (Header header : headers) {
      byte[] value = header.value();
      ObjectNode item = json.addObject().put("key", header.key());
      if (value == null) {
        item.putNull("value");
      } else if (isText(value)) {
        item.put("value", new String(value, UTF_8));
      } else {
        item.put("value_base64", value);
      }
    }
    return Json.write(json).getBytes(UTF_8);
  }

  static boolean isText(byte[] bytes) {
    return UnsafeByteOperations.unsafeWrap(bytes).isValidUtf8();
  }

  long size() {
    return (long) headers.length
        + (key == null ? 0 : key.length)
        + (value == null ? 0 : value.length);
  }

  /** The form that {@link #read} reads. */
  byte[] serialized() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeInt(partition);
    out.writeLong(offset);
    out.writeLong(timestamp);
    write(headers, out);
    write(key, out);
    write(value, out);
    return out.toByteArray();
  }

  static KafkaRecord read(DataInputStream in) throws IOException {
    return new KafkaRecord(
        in.readInt(),
        in.readLong(),
        in.readLong(),
        requireNonNull(bytes(in)),
        bytes(in),
        bytes(in));
  }

  private static void write(byte @Nullable [] bytes, ByteArrayDataOutput out) {
    out.writeInt(bytes == null ? -1 : bytes.length);
    if (bytes != null) {
      out.write(bytes);
    }
  }

  private static byte @Nullable [] bytes(DataInputStream in) throws IOException {
    int length = in.readInt();
    return length < 0 ? null : in.readNBytes(length);
  }
}
