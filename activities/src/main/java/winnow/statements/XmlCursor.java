package winnow.statements;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.workflows.format.Text;

/**
 * Walks an XML document once, in bounded memory. Elements are known by their local names, so one
 * reader serves every version of a message. DTDs are refused, and no entity is ever resolved.
 */
final class XmlCursor {
  private static final int DEEPEST = 50;
  private static final int MOST_NAMES = 10_000;
  private static final int LONGEST_TEXT = 1 << 20;
  private static final int MOST_DEBIT_IDS = 1000;

  /** No field that is read has a longer path. */
  private static final int LONGEST_PATH = 120;

  /** Reads one of the elements inside the one that is being read, to its end. */
  @FunctionalInterface
  interface PartReader {
    /** {@code soFar} is what came before it in the enclosing element. */
    void read(Fields soFar) throws XMLStreamException;
  }

  /** An element's path from the one that is being read. Each is spelled out only once. */
  private static final class ElementPath {
    static final ElementPath NOT_READ = new ElementPath("?");

    final String text;
    final String ofCurrency;
    final Map<String, ElementPath> children = new HashMap<>();

    ElementPath(String text) {
      this.text = text;
      this.ofCurrency = text + "@Ccy";
    }
  }

  private final XmlText input;
  private final XMLStreamReader xml;
  private final Set<String> names = new HashSet<>();
  private final StringBuilder text = new StringBuilder();
  private final ElementPath root = new ElementPath("");
  private int paths;
  private int depth;
  private boolean hasEnded;

  XmlCursor(XmlText input) {
    this.input = input;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      xml = factory.createXMLStreamReader(input);
    } catch (XMLStreamException e) {
      throw refusal(e);
    }
  }

  /** In Winnow's words. The parser's own are about XML's grammar, and may quote the file. */
  BadFileException refusal(XMLStreamException e) {
    if (e.getNestedException() instanceof IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    String problem =
        hasEnded
            ? "more follows the end of the document, as in joined XML documents. Give each as a file of its own"
            : "the XML is cut off or not well formed. Download it from the bank again";
    Location at = e.getLocation();
    return new BadFileException(
        at == null || at.getLineNumber() < 1
            ? problem
            : "line %d, column %d: %s"
                .formatted(at.getLineNumber() + input.blankLines(), at.getColumnNumber(), problem));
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
    return read(Map.of());
  }

  /**
   * Reads the element that has just begun. Where a path repeats, its first value is kept.
   *
   * @param parts by path, the readers of the elements that are not kept as fields
   */
  Fields read(Map<String, PartReader> parts) throws XMLStreamException {
    Fields fields = new Fields(line());
    readInto(fields, root, parts);
    return fields;
  }

  private void readInto(Fields fields, ElementPath path, Map<String, PartReader> parts)
      throws XMLStreamException {
    text.setLength(0);
    for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        ElementPath inner = child(path, xml.getLocalName());
        String currency = xml.getAttributeCount() == 0 ? null : xml.getAttributeValue(null, "Ccy");
        PartReader part = parts.get(inner.text);
        if (part != null) {
          part.read(fields);
        } else {
          if (currency != null) {
            put(fields, inner.ofCurrency, currency);
          }
          readInto(fields, inner, parts);
        }
        text.setLength(0);
      } else if (event == XMLStreamConstants.CHARACTERS && text.length() < LONGEST_TEXT) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    String value = text.isEmpty() ? "" : text.toString();
    for (String id : DebitIdSearch.in(value)) {
      if (fields.debitIds.size() < MOST_DEBIT_IDS) {
        fields.debitIds.add(id);
      }
    }
    put(fields, path.text, value);
  }

  private ElementPath child(ElementPath parent, String name) {
    ElementPath child = parent.children.get(name);
    if (child != null) {
      return child;
    }
    if (parent.equals(ElementPath.NOT_READ)
        || parent.text.length() + name.length() > LONGEST_PATH) {
      return ElementPath.NOT_READ;
    }
    child = new ElementPath(parent.text.isEmpty() ? name : parent.text + "/" + name);
    if (paths < MOST_NAMES) {
      paths++;
      parent.children.put(name, child);
    }
    return child;
  }

  private void put(Fields fields, String path, String value) {
    fields.values.putIfAbsent(
        path, value.isEmpty() ? value : Text.line(value.strip(), LineValues.LONGEST_TEXT));
    if (fields.values.size() > MOST_NAMES) {
      throw new BadFileException(line(), "one element is past the limit of 10,000 fields");
    }
  }

  private int next() throws XMLStreamException {
    input.beginToken();
    int event = xml.next();
    if (event == XMLStreamConstants.DTD) {
      throw new BadFileException(line(), "it has a DOCTYPE, which no bank file has");
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      hasEnded = --depth == 0;
    } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
      count(null, xml.getPITarget());
    } else if (event == XMLStreamConstants.START_ELEMENT) {
      if (++depth > DEEPEST) {
        throw new BadFileException(line(), "it is nested past the limit of 50 levels");
      }
      count(xml.getPrefix(), xml.getLocalName());
      for (int at = 0; at < xml.getAttributeCount(); at++) {
        count(xml.getAttributePrefix(at), xml.getAttributeLocalName(at));
      }
      for (int at = 0; at < xml.getNamespaceCount(); at++) {
        count(xml.getNamespacePrefix(at), String.valueOf(xml.getNamespaceURI(at)));
      }
    }
    return event;
  }

  /** The parser keeps every name that it has seen, of whatever kind. */
  private void count(@Nullable String prefix, String name) {
    if (names.add(prefix == null || prefix.isEmpty() ? name : prefix + ":" + name)
        && names.size() > MOST_NAMES) {
      throw new BadFileException(
          line(), "it is past the limit of 10,000 element names and attribute names");
    }
  }

  private long line() {
    return xml.getLocation().getLineNumber() + input.blankLines();
  }
}
