package winnow.lake.topics;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns a record's value into the cells of its topic's decoded columns. */
@FunctionalInterface
interface Decoder {
  /**
   * The cells, in the order of the topic's fields in the catalog. They may end early, since columns
   * are only ever added. Any exception says why this value cannot be decoded.
   */
  @Nullable Object[] decode(byte[] value) throws IOException;
}
