package winnow.statements;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import winnow.workflows.format.Text;

/** A file in one of the banks' own formats. It is known by its content, never by its name. */
public final class BankFile {
  private static final int HEAD_BYTES = 4096;

  /** A file header, or a batch or entry record at the start of a fragment. */
  private static final Pattern NACHA =
      Pattern.compile(
          "101[ \\d]\\d{9}|5\\d{3}[^\\r\\n]{46}[A-Z]{3}[^\\r\\n]{26}\\d{15}|6\\d{11}[^\\r\\n]{17}\\d{10}");

  /** Empty if the file is neither XML nor NACHA, and so may be a table or JSON. */
  public static Optional<Statement> open(Path file, ZoneId zone) throws IOException {
    String head;
    try (InputStream input = Files.newInputStream(file)) {
      head = new String(input.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
    // What is left of a byte order mark, and of UTF-16, is the text's ASCII.
    String start = head.replaceAll("[^\\x01-\\x7F]", "").strip();
    if (start.startsWith("<")) {
      return Optional.of(lines -> readXml(file, zone, lines));
    }
    return NACHA.matcher(start).lookingAt()
        ? Optional.of(lines -> readNacha(file, lines))
        : Optional.empty();
  }

  private static void readNacha(Path file, Consumer<StatementLine> lines) {
    try (Reader text =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      new NachaReader(text, lines).read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void readXml(Path file, ZoneId zone, Consumer<StatementLine> lines) {
    try (InputStream input = new BufferedInputStream(Files.newInputStream(file))) {
      readMessages(new XmlCursor(input), zone, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (XMLStreamException e) {
      String why = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
      throw new BadStatementException(
          (e.getLocation() == null
                  ? ""
                  : "line "
                      + e.getLocation().getLineNumber()
                      + ", column "
                      + e.getLocation().getColumnNumber()
                      + ": ")
              + "the XML is cut off or not well formed ("
              + Text.line(why, 200).replaceFirst("\\.$", "")
              + ")");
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
      throw new BadStatementException(
          "it is XML that starts with "
              + Text.line(String.join("/", others), 100)
              + ", and holds no camt.052, camt.053, camt.054 or pain.002 message");
    }
  }

  private BankFile() {}
}
