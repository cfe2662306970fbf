package winnow.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NachaReaderTest extends StatementCase {
  private static final List<String> RECORDS =
      Stream.of(
              "101 123456780 9876543212701050600A094101A BANK                 A COLLECTOR",
              "%-50sPPD%-26s123456780000001".formatted("5200A COLLECTOR", "INVOICES"),
              entry(26, 1250, DEBIT),
              "799R01123456780000001",
              entry(36, 99, "inv-2"),
              "799R02123456780000002",
              entry(21, 500, "a refund"),
              "799R03123456780000003",
              entry(26, 0, "inv-4"),
              "798C01123456780000004",
              "8200%06d%010d%012d%012d".formatted(8, 4 * 12345678, 1349, 500),
              "9000001000002%08d%010d%012d%012d".formatted(8, 4 * 12345678, 1349, 500),
              "9".repeat(94))
          .map(record -> String.format("%-94s", record))
          .toList();
  private static final String FILE = String.join("\n", RECORDS);

  private static String entry(int code, int cents, String id) {
    return "6%d123456780%-17s%010d%-15sA CUSTOMER".formatted(code, "555", cents, id);
  }

  /** A file of one batch, whose one entry is a debit of USD 12.50. */
  private static String fileOf(String... entryAndAddenda) {
    String totals = "%010d%012d%012d".formatted(12345678, 1250, 0);
    return String.join(
        "\n",
        RECORDS.get(0),
        RECORDS.get(1),
        String.join("\n", entryAndAddenda),
        "8200%06d%s".formatted(entryAndAddenda.length, totals),
        "9000001000001%08d%s".formatted(entryAndAddenda.length, totals));
  }

  @Test
  void recordsAreReadWithOrWithoutLineBreaksAndTrailingBlanks() throws IOException {
    for (String file :
        List.of(FILE, String.join("", RECORDS), FILE.replaceAll(" *\n", "\r\n") + "\r\n\u001a")) {
      assertThat(described(file))
          .containsExactly(
              "return of debit " + DEBIT + ", USD 12.50, code R01, dated 2027-01-05",
              "return of reference inv-2, USD 0.99, code R02, dated 2027-01-05",
              "other money",
              "notice of change for reference inv-4, code C01, dated 2027-01-05");
    }
  }

  @Test
  void aFileThatLacksAnyRecordIsRefused() {
    for (int missing = 0; missing < RECORDS.size() - 1; missing++) {
      List<String> records = new ArrayList<>(RECORDS);
      records.remove(missing);
      assertRefused(String.join("\n", records), "line ");
    }
  }

  @Test
  void theRefusalSaysWhatIsWrong() {
    assertRefused(String.join("\n", RECORDS.subList(1, 4)), "line 1", "fragment", "a file header");
    assertRefused(
        String.join("\n", RECORDS.subList(0, 11)), "cut off", "the file's control record");
    assertRefused(
        FILE.replace("0000001250", "0000001251"), "line 11", "control totals", "13.49", "13.50");
    assertRefused(FILE.replace("0000001250", "-000001250"), "line 3", "columns 30 to 39");
  }

  @Test
  void theFilesOwnControlRecordIsCheckedToo() {
    assertRefused(
        FILE.replace("900000100000200000008", "900000100000200000009"),
        "line 12",
        "the file's control totals",
        "9 records");
    assertRefused(FILE.replace("9000001000002", "9000002000002"), "2 as the number of batches");
  }

  @Test
  void aFileOfPaymentsIsRefusedAndOneWithNoEntriesIsNot() throws IOException {
    assertRefused(fileOf(entry(27, 1250, "inv-1")), "a NACHA file of payments");
    assertThat(read(RECORDS.get(0) + "\n9" + "0".repeat(54))).isEmpty();
  }

  @Test
  void aReturnWithoutItsAddendaIsRefusedUnlessTheFileIsCutOffThere() {
    assertRefused(fileOf(entry(26, 1250, DEBIT)), "line 3", "lacks its addenda");
    assertRefused(String.join("\n", RECORDS.subList(0, 3)), "line 3", "but the file ends");
  }

  @Test
  void aDebitThatComesBackInAnotherWayIsInQuestion() throws IOException {
    String rejected = "%-79sREJ060010000001".formatted(entry(26, 1250, "inv-1"));

    assertThat(read(fileOf(rejected)))
        .extracting(StatementLine::question, StatementLine::code, StatementLine::bankReference)
        .containsExactly(tuple(Question.NACHA_ENTRY, "REJ", "REJ060010000001"));
    assertThat(read(fileOf(entry(55, 1250, "inv-1"), "799R01123456780000001")))
        .extracting(StatementLine::question, StatementLine::code, StatementLine::bankReference)
        .containsExactly(tuple(Question.NACHA_ENTRY, "R01", "123456780000001"));
  }

  @Test
  void anInternationalEntrysAccountNumberIsNotTakenForAnId() throws IOException {
    String file = fileOf(entry(26, 1250, "4711"), "799R01123456780000001").replace("PPD", "IAT");

    assertThat(described(file))
        .containsExactly("return of a debit, USD 12.50, code R01, dated 2027-01-05");
  }
}
