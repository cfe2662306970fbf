package winnow.lake.topics;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Avro's own reader of a framed value, with limits. A few bytes can stand for millions of values,
 * and no record may take the heap of a worker that also collects money. It serves one thread.
 */
final class AvroReader extends GenericDatumReader<Object> {
  private static final int MOST_VALUES = 250_000;
  private static final int MOST_DEPTH = 200;

  private int bytes;
  private int values;
  private int depth;

  /** {@code model} must have its fast reader off, since that one calls no method of this class. */
  AvroReader(Schema schema, GenericData model) {
    super(schema, schema, model);
  }

  Object readFramed(byte[] value) throws IOException {
    bytes = value.length - Framing.BYTES;
    if (getSchema().getType() == Schema.Type.BYTES && getSchema().getLogicalType() == null) {
      // The registry's clients send plain bytes as they are, with no length before them.
      return ByteBuffer.wrap(value, Framing.BYTES, bytes);
    }
    values = 0;
    depth = 0;
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, Framing.BYTES, bytes, null);
    Object datum = read(null, in);
    if (!in.isEnd()) {
      throw new IOException("The value is longer than its schema says.");
    }
    return datum;
  }

  @Override
  protected Object readWithoutConversion(@Nullable Object old, Schema type, ResolvingDecoder in)
      throws IOException {
    if (++values > MOST_VALUES || ++depth > MOST_DEPTH) {
      throw new IOException(
          "The record has over %s values, or is over %s levels deep."
              .formatted(MOST_VALUES, MOST_DEPTH));
    }
    if (type.getType() == Schema.Type.FIXED && type.getFixedSize() > bytes) {
      throw new EOFException();
    }
    Object value = super.readWithoutConversion(old, type, in);
    depth--;
    return value;
  }
}
