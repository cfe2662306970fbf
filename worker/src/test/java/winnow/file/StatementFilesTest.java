package winnow.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.entry.BadFileException;
import winnow.ledger.bank.Camt;
import winnow.ledger.bank.NamedStatement;

/** Bank files as banks pack them, and as people save them. */
class StatementFilesTest {
  private static final String XML =
      Camt.file(
          Camt.entry(LocalDate.of(2027, 1, 5), "DBIT", "1.00", Camt.item("Zoë", Camt.RETURN)));
  private static final String LINE =
      "return of reference Zoë, EUR 1.00, code AM04, dated 2027-01-05";

  private static List<String> read(byte[] bytes) throws IOException {
    List<String> lines = new ArrayList<>();
    try (StatementFiles files = new StatementFiles(ZoneOffset.UTC)) {
      for (NamedStatement file : files.open("f", new ByteArrayInputStream(bytes))) {
        file.statement().read(line -> lines.add(line.describe()));
      }
    }
    return lines;
  }

  private static List<String> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private static void assertRefused(byte[] bytes, String cause) {
    assertThatThrownBy(() -> read(bytes))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(cause);
  }

  private static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip(byte[] file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(file);
    }
    return bytes.toByteArray();
  }

  @Test
  void aZipOrAGzipIsReadAsTheFilesInIt() throws IOException {
    byte[] xml = XML.getBytes(UTF_8);
    byte[] table = "reference,status\nb,settled\n".getBytes(UTF_8);

    assertThat(read(gzip(xml))).containsExactly(LINE);
    assertThat(
            read(
                zip(
                    Map.of(
                        "a/",
                        new byte[0],
                        "a/1.xml",
                        xml,
                        "b.csv",
                        table,
                        "__MACOSX/._b.csv",
                        new byte[9]))))
        .containsExactly(LINE, "settlement of reference b");
  }

  @Test
  void anArchiveThatIsCutOffNestedOrPastItsLimitIsRefused() throws IOException {
    byte[] xml = XML.getBytes(UTF_8);
    for (byte[] whole : List.of(zip(Map.of("1", xml, "2", xml)), gzip(xml))) {
      for (int length = 4; length < whole.length - 22; length += 13) {
        assertRefused(Arrays.copyOf(whole, length), "cut off or damaged");
      }
      assertRefused(
          zip(Map.of("inner", whole)), "f!/inner was refused: it is a zip or gzip inside");
    }
    assertRefused(zip(Map.of()), "empty zip");
    assertRefused(zip(Map.of("[Content_Types].xml", xml)), "workbook");
    assertRefused(gzip(new byte[65 << 20]), "500 times its size");
  }

  @Test
  void xmlIsReadInItsDeclaredEncodingAfterAnyBlankLines() throws IOException {
    assertThat(
            List.of(
                read("\uFEFF\r\n \n" + XML),
                read(XML.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1)),
                read(("\n" + XML.replace("UTF-8", "UTF-16")).getBytes(UTF_16))))
        .containsOnly(List.of(LINE));
    assertRefused(XML.getBytes(ISO_8859_1), "not in its declared encoding, UTF-8");
    assertRefused(XML.replace("UTF-8", "utf-16").getBytes(UTF_8), "not in its declared encoding");
    assertRefused((XML + "\n" + XML).getBytes(UTF_8), "joined XML documents");
    assertRefused("\n\n<Document><a></b>".getBytes(UTF_8), "line 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~                                            | an empty file
          :20:STARTUMS~:25:10020030/1234567~:28C:1     | MT940
          {1:F01BANKDEFFAXXX0000000000}{2:O940}{4:~:20:1 | MT940
          01,122099999,123456789,270104,0200,1,,,2/    | BAI2
          -----BEGIN PGP MESSAGE-----~~hQEMA           | PGP message
          Dear customer                                | no camt, pain.002 or Nacha file
          {"lines": []}                                | JSON must be a list of lines
          """)
  void aFileOfAnotherKindIsRefusedByThatName(String text, String name) {
    assertRefused(text.replace('~', '\n').getBytes(UTF_8), name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          returned;-19,90;;07-Jan-27           | 19.90, dated 2027-01-07
          returned;-1.019,90 €;;7. März 2027   | EUR 1,019.90, dated 2027-03-07
          returned;($19.90);USD;Jan 7, 2027    | USD 19.90, dated 2027-01-07
          returned;GBP 19.90-;;Thu, 7 Jan 2027 | GBP 19.90, dated 2027-01-07
          settled;£19.90;gbp;                  | GBP 19.90
          settled;-19.90;;                     | only a return's amount may be negative
          returned;$19.90;EUR;                 | not that of the row's currency
          returned;19.90 CR;;                  | an amount must be a number
          returned;;;01/02/2027                | ambiguous
          returned;;;7 Jui 2027                | a date must be written
          """)
  void aTablesAmountsAndDatesAreReadAsBanksWriteThem(String cells, String expected) {
    String got;
    try {
      got =
          read("Returns\nReference;Status;Amount;Currency;Date;IBAN\na;" + cells + ";1.2E+15\n")
              .get(0);
    } catch (BadFileException | IOException refusal) {
      got = refusal.getMessage();
    }
    assertThat(got).contains(expected);
  }

  @Test
  void oneDateSettlesTheOrderOfItsColumn() throws IOException {
    String table = "reference,status,date\na,settled,01/02/2027\nb,settled,%s\n";

    assertThat(read(table.formatted("13/02/2027")).get(0)).endsWith("2027-02-01");
    assertThat(read(table.formatted("01/13/2027")).get(0)).endsWith("2027-01-02");
    assertRefused(
        (table.formatted("13/02/2027") + "c,settled,01/13/2027\n").getBytes(UTF_8), "ambiguous");
  }

  @Test
  void whatAParserWouldKeepInMemoryHasALimit() throws IOException {
    String attributes =
        IntStream.range(0, 10_001).mapToObj(at -> "<a n" + at + "='1'/>").collect(joining());
    String deep = ("<" + "n".repeat(900) + ">").repeat(40);
    String fields = IntStream.range(0, 9000).mapToObj(at -> "<f" + at + "/>").collect(joining());
    String large = "x".repeat(3 << 20);

    assertRefused(Camt.file(attributes).getBytes(UTF_8), "limit of 10,000 element names");
    assertThat(read(Camt.file(deep + fields + deep.replace("<", "</")))).isEmpty();
    assertRefused(
        ("reference,status\n\"" + large).getBytes(UTF_8),
        "line 2: a row or an element is past the limit of 1 MiB");
    assertRefused(("[{\"note\": \"" + large + "\"}]").getBytes(UTF_8), "past the limit of 1 MiB");
  }
}
