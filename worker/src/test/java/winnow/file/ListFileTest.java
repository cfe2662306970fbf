package winnow.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.EntryRules;
import winnow.workflows.format.Json;

class ListFileTest {
  private static final String CLEAN =
      "user_id,reference,amount,name\n1,A-1,19.90,José\n007,A-2,1250.00,Bo\n";

  @TempDir Path folder;

  private ListFile file(byte[] bytes, boolean withFields) throws IOException {
    return new ListFile(
        Files.write(folder.resolve("list"), bytes), new EntryRules(null, withFields));
  }

  private List<Line> lines(String text) throws IOException {
    ListFile file = file(text.getBytes(UTF_8), true);
    List<Line> lines = new ArrayList<>();
    long counted = file.check().entries();
    file.forEach(lines::add);
    assertThat(lines).hasSize((int) counted);
    return lines;
  }

  private String json(String text) throws IOException {
    return Json.write(lines(text).stream().map(Line::entry).toList()).replace('"', '\'');
  }

  static Stream<String> tables() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace(',', '\t'),
        "sep=;\n" + CLEAN.replace(',', ';').replace('.', ','),
        "Users due, \"March\n\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace(",", " ,\u00A0"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("user_id,reference,amount", "\"User ID\",Référence,AMOUNT"),
        CLEAN.replace("user_id", "UserID"),
        CLEAN.replace("1250.00", "\"1,250.00\""),
        CLEAN.replace("1250.00", "\"1.250,00\""),
        CLEAN.replace("1250", "1'250"),
        CLEAN.replace("é", "e\u0301"));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void aTableIsTheSameHoweverItWasSaved(String text) throws IOException {
    assertThat(json(text))
        .isEqualTo(
            "[{'user_id':1,'reference':'A-1','amount':'19.90','name':'José'},{'user_id':'007','reference':'A-2','amount':'1250.00','name':'Bo'}]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1\n007\n9007199254740993",
        "\uFEFF 1 \r\n\r\n\"007\"\r\n9007199254740993\r\n",
        "User ID\n1\n007\n9007199254740993",
        "[1, \"007\", 9007199254740993]",
        "\uFEFF\n{\"user_ids\": [1, \"007\", 9007199254740993]}"
      })
  void idsKeepTheirZerosAndEveryDigit(String text) throws IOException {
    assertThat(json(text)).isEqualTo("[1,'007',9007199254740993]");
  }

  @Test
  void jsonFieldsAreUntouched() throws IOException {
    assertThat(json("[{\n\"user_id\"\n: 1, \"Amount\": 19.90}]"))
        .isEqualTo("[{'user_id':1,'Amount':19.90}]");
  }

  @Test
  void linesAreNumberedAsAnEditorShowsThem() throws IOException {
    assertThat(lines("Title\nuser_id,note\n1,\"two\nlines\"\n\n2,x\n"))
        .extracting(Line::number)
        .containsExactly(3L, 6L);
  }

  @Test
  void underTheDefaultRequestOtherColumnsAreNamedAndNotRead() throws IOException {
    assertThat(file("Name,user_id,Amount\nBo,1,unknown\n".getBytes(UTF_8), false).check())
        .isEqualTo(new ListFile.Summary(1, List.of("name", "amount")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1~1.23457E+15                      | line 2, "1.23457E+15": a spreadsheet may have rounded this user_id
      1~2~x                              | line 3, "x": the ID is neither
      Customer~1                         | the table needs a column named user_id
      1,2,3                              | a line must hold one ID
      user_id;amount~1;1.234             | line 2, "1.234": this amount is ambiguous
      user_id;amount~1;-5                | with no sign
      user_id;amount~1;1,23,4            | must be a number
      user_id,amount~1,                  | line 2 has no amount
      user_id,amount~1,19,90             | a cell that the header does not name
      user_id,amount~,5                  | line 2, "": the ID is empty
      user_id,reference~1,               | the reference is empty
      user_id,Amount,amount~1,2,3        | two columns have this name
      user_id,name~1,"Bo~2,Al~3,Cy       | quote
      user_id~                           | it holds no entries
      [1,~1.5]                           | line 2, "1.5": an ID must be
      [1, 2                              | JSON
      [1] [2]                            | JSON
      {"user_ids": [1], "date": 1}       | Give a date with --date
      """)
  void aFileThatCouldBeMisreadIsRefusedWhole(String text, String why) {
    assertThatThrownBy(() -> lines(text.replace('~', '\n')))
        .isInstanceOf(BadFileException.class)
        .hasMessageContaining(why);
  }

  static Stream<Arguments> notUtf8() {
    return Stream.of(
        Arguments.of(CLEAN.getBytes(StandardCharsets.ISO_8859_1), "not UTF-8"),
        Arguments.of(
            ("user_id,name\n" + ("1," + "x".repeat(999) + "\n").repeat(1100) + "2,José")
                .getBytes(StandardCharsets.ISO_8859_1),
            "not UTF-8"),
        Arguments.of(CLEAN.getBytes(StandardCharsets.UTF_16), "UTF-16"),
        Arguments.of(HexFormat.of().parseHex("504b03041400"), "workbook"),
        Arguments.of(HexFormat.of().parseHex("d0cf11e0a1b1"), "workbook"));
  }

  @ParameterizedTest
  @MethodSource("notUtf8")
  void anotherEncodingOrAWorkbookIsRefusedWithTheRemedy(byte[] bytes, String why) {
    assertThatThrownBy(() -> file(bytes, true).check())
        .isInstanceOf(BadFileException.class)
        .hasMessageContainingAll(why, "CSV UTF-8");
  }
}
