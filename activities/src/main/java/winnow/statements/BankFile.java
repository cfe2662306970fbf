package winnow.statements;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import winnow.entry.BadFileException;
import winnow.workflows.format.Text;

/** A file in one of the banks' own formats. It is known by its content, never by its name. */
public final class BankFile {
  private static final int HEAD_BYTES = 4096;

  /** A file header, or a batch or entry record at the start of a fragment. */
  private static final Pattern NACHA =
      Pattern.compile(
          "101[ \\d]\\d{9}|1\\d\\d[^\\r\\n]{20}\\d{6}[^\\r\\n]{5}094|5\\d{3}[^\\r\\n]{46}[A-Z]{3}[^\\r\\n]{26}\\d{15}|6\\d{11}[^\\r\\n]{17}\\d{10}");

  private static final Pattern MT940 =
      Pattern.compile("(?s)(\\{1:F|(.*[\\r\\n])?:20:.*[\\r\\n]:25:)");
  private static final Pattern BAI2 = Pattern.compile("01,[^,]*,[^,]*,\\d{6},\\d{0,4},");

  /** The first packet of a binary message holds a session key, in the old format or the new. */
  private static final Pattern PGP =
      Pattern.compile(
          "(?s)\\s*-----BEGIN PGP |(\\x84.|\\x85..|\\xC1..?)[\\x03\\x06]|[\\x8C\\xC3].[\\x04-\\x06]");

  /** Empty if the file is neither XML nor NACHA, and so may be a table or JSON. */
  public static Optional<Statement> open(ByteSource file, ZoneId zone) throws IOException {
    String head;
    try (InputStream input = file.openStream()) {
      head = new String(input.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
    // What is left of a byte order mark, and of UTF-16, is the text's ASCII.
    String start = head.replaceAll("[^\\x01-\\x7F]", "").strip();
    refuseOtherFormats(head, start);
    if (start.startsWith("<")) {
      return Optional.of(lines -> readXml(file, zone, lines));
    }
    return NACHA.matcher(start).lookingAt()
        ? Optional.of(lines -> readNacha(file, lines))
        : Optional.empty();
  }

  private static void refuseOtherFormats(String head, String start) {
    String instead = ", which Winnow does not read. Ask the bank for camt.053 or camt.054";
    if (start.isEmpty() && head.length() < HEAD_BYTES) {
      throw new BadFileException("it is an empty file. Download it from the bank again");
    } else if (PGP.matcher(head).lookingAt()) {
      throw new BadFileException("it is a PGP message. Decrypt it first");
    } else if (!start.startsWith("<") && MT940.matcher(start).lookingAt()) {
      throw new BadFileException("it is an MT940 statement" + instead);
    } else if (BAI2.matcher(start).lookingAt()) {
      throw new BadFileException("it is a BAI2 file" + instead + ", or for the Nacha return file");
    } else if (start.startsWith("%PDF")) {
      throw new BadFileException("it is a PDF" + instead);
    }
  }

  private static void readNacha(ByteSource file, Consumer<StatementLine> lines) {
    try (Reader text = file.asCharSource(UTF_8).openBufferedStream()) {
      new NachaReader(text, lines).read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void readXml(ByteSource file, ZoneId zone, Consumer<StatementLine> lines) {
    try (InputStream input = file.openStream()) {
      XmlCursor xml = new XmlCursor(XmlText.of(input));
      try {
        readMessages(xml, zone, lines);
      } catch (XMLStreamException e) {
        throw xml.refusal(e);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Some banks wrap their messages in an envelope, so these are looked for at any depth. */
  private static void readMessages(XmlCursor xml, ZoneId zone, Consumer<StatementLine> lines)
      throws XMLStreamException {
    boolean found = false;
    List<String> others = new ArrayList<>();
    for (String name = xml.nextElement(); name != null; name = xml.nextElement()) {
      switch (name.replaceFirst("V01$", "")) {
        case "BkToCstmrAcctRpt", "BkToCstmrStmt", "BkToCstmrDbtCdtNtfctn" -> {
          new CamtReader(xml, zone, lines).readMessage();
          found = true;
        }
        case "CstmrPmtStsRpt", "pain.002.001.02" -> {
          new StatusReportReader(xml, zone, lines).readMessage();
          found = true;
        }
        default -> {
          if (others.size() < 2) {
            others.add(name);
          }
        }
      }
    }
    if (!found) {
      throw new BadFileException(
          "it is XML that starts with "
              + Text.line(String.join("/", others), 100)
              + ", and holds no camt.052, camt.053, camt.054 or pain.002 message");
    }
  }

  private BankFile() {}
}
