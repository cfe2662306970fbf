package winnow.lake.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** What is written to a file. It can be read more than once, since an upload may be repeated. */
public interface Content {
  long size();

  InputStream open();

  static Content of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Content() {
      @Override
      public long size() {
        return bytes.length;
      }

      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }
    };
  }
}
