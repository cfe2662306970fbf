package winnow.statements;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Text;

/**
 * Walks an XML document once, in bounded memory. Elements are known by their local names, so one
 * reader serves every version of a message. DTDs are refused, and no entity is ever resolved.
 */
final class XmlCursor {
  private static final int DEEPEST = 50;
  private static final int MOST_NAMES = 10_000;
  private static final int MOST_TOKEN_BYTES = 1 << 20;

  /** The text of the elements inside one element, by their paths from it, as in {@code Rsn/Cd}. */
  static final class Fields {
    final long line;
    private final Map<String, String> values = new HashMap<>();

    private Fields(long line) {
      this.line = line;
    }

    /** The value at the first of these paths that has one. A currency is at {@code Amt@Ccy}. */
    @Nullable String get(String... paths) {
      for (String path : paths) {
        String value = values.get(path);
        if (value != null && !value.isEmpty()) {
          return value;
        }
      }
      return null;
    }

    /** The values at those of these paths that have one. */
    List<String> all(String... paths) {
      return Stream.of(paths).map(this::get).filter(Objects::nonNull).distinct().toList();
    }

    boolean has(String path) {
      return values.containsKey(path);
    }
  }

  /** Takes over some of the elements inside the one that is being read. */
  @FunctionalInterface
  interface Nested {
    /**
     * Returns true once it has read the element at {@code path} to its end, or false to leave it.
     *
     * @param soFar what came before it in the enclosing element
     */
    boolean read(String path, Fields soFar) throws XMLStreamException;
  }

  private final XMLStreamReader xml;
  private final Set<String> names = new HashSet<>();
  private final StringBuilder text = new StringBuilder();
  private int tokenBytes;
  private int depth;

  XmlCursor(InputStream input) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    xml = factory.createXMLStreamReader(new TokenLimit(input));
  }

  /** Moves to the start of the next element and returns its name, or null at the document's end. */
  @Nullable String nextElement() throws XMLStreamException {
    while (xml.hasNext()) {
      if (next() == XMLStreamConstants.START_ELEMENT) {
        return xml.getLocalName();
      }
    }
    return null;
  }

  Fields read() throws XMLStreamException {
    return read((path, soFar) -> false);
  }

  /** Reads the element that has just begun. Where a path repeats, its first value is kept. */
  Fields read(Nested nested) throws XMLStreamException {
    Fields fields = new Fields(line());
    readInto(fields, "", nested);
    return fields;
  }

  private void readInto(Fields fields, String path, Nested nested) throws XMLStreamException {
    text.setLength(0);
    for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        String inner = path.isEmpty() ? xml.getLocalName() : path + "/" + xml.getLocalName();
        String currency = xml.getAttributeCount() == 0 ? null : xml.getAttributeValue(null, "Ccy");
        if (!nested.read(inner, fields)) {
          if (currency != null) {
            put(fields, inner + "@Ccy", currency);
          }
          readInto(fields, inner, nested);
        }
        text.setLength(0);
      } else if (event == XMLStreamConstants.CHARACTERS && text.length() < MOST_TOKEN_BYTES) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    put(fields, path, text.toString());
  }

  private void put(Fields fields, String path, String value) {
    fields.values.putIfAbsent(path, Text.line(value.strip(), LineValues.LONGEST_TEXT));
    if (fields.values.size() > MOST_NAMES) {
      throw new BadStatementException(line(), "one element is past the limit of 10,000 fields");
    }
  }

  private int next() throws XMLStreamException {
    tokenBytes = 0;
    int event = xml.next();
    if (event == XMLStreamConstants.DTD) {
      throw new BadStatementException(line(), "it has a DOCTYPE, which no bank file has");
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.START_ELEMENT) {
      if (++depth > DEEPEST) {
        throw new BadStatementException(line(), "it is nested past the limit of 50 levels");
      }
      // The parser keeps every name that it has seen.
      if (names.add(xml.getLocalName()) && names.size() > MOST_NAMES) {
        throw new BadStatementException(line(), "it is past the limit of 10,000 element names");
      }
    }
    return event;
  }

  private long line() {
    return xml.getLocation().getLineNumber();
  }

  /** The parser holds a whole tag or comment in memory, so their size needs a limit. */
  private final class TokenLimit extends FilterInputStream {
    TokenLimit(InputStream input) {
      super(input);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      tokenBytes += count;
      if (tokenBytes > MOST_TOKEN_BYTES) {
        throw new BadStatementException(line(), "a tag or comment is past the limit of 1 MiB");
      }
      return count;
    }
  }
}
