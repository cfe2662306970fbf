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
import winnow.entry.AmountUnit;
import winnow.entry.BadFileException;
import winnow.entry.EntryRules;
import winnow.workflows.format.Json;

class ListFileTest {
  private static final String CLEAN =
      "user_id,reference,amount,name\n1,A-1,19.90,José\n007,A-2,1250.00,Bo\n";

  @TempDir Path folder;

  private ListFile file(byte[] bytes, boolean withFields) throws IOException {
    return new ListFile(
        Files.write(folder.resolve("list"), bytes),
        new EntryRules(null, withFields, AmountUnit.MAJOR));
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

  @Test
  void aRowAboveTheHeaderIsRefusedThoughTheRequestNeedsAnAmount() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("list"), "7,19.90,EUR\nuser_id,amount,currency\n8,5.00,EUR\n");

    assertThatThrownBy(
            new ListFile(file, new EntryRules(null, true, AmountUnit.MAJOR, true))::check)
        .hasMessageContaining("above the header");
  }

  @Test
  void inMinorUnitsATablesAmountMayHaveNoDecimals() throws IOException {
    EntryRules minor = new EntryRules(null, true, AmountUnit.MINOR);
    Path file = folder.resolve("list");

    Files.writeString(file, "user_id,Amount (EUR)\n1,125000\n2,\"1,250.00\"\n");

    assertThatThrownBy(new ListFile(file, minor)::check)
        .hasMessageContainingAll("line 3", "1,250.00", "amount_unit is minor");
  }

  @Test
  void aMistypedCurrencyDoesNotBecomeAnother() {
    assertThatThrownBy(() -> lines("user_id,amount,currency\n1,5,BTC\n2,5,EUR.\n"))
        .hasMessageContainingAll("line 3", "stray mark");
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
        CLEAN.replace("A-1", "=\"A-1\"").replace("007", "\"=\"\"007\"\"\""),
        CLEAN.replace("A-1", "'A-1").replace("007", "'007").replace("19.90", "'19.90"),
        CLEAN.replace("amount", "\"Amount\n($)\""),
        CLEAN.strip(),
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
    assertThat(file("Name,user_id,Note\nBo,1,x\n".getBytes(UTF_8), false).check())
        .isEqualTo(new ListFile.Summary(1, List.of("name", "note")));
  }

  @Test
  void underTheDefaultRequestAReferenceIsRead() throws IOException {
    List<String> entries = new ArrayList<>();

    file("Name,user_id,Reference\nBo,1,A-1\n".getBytes(UTF_8), false)
        .forEach(line -> entries.add(Json.write(line.entry())));

    assertThat(entries).containsExactly("{\"user_id\":1,\"reference\":\"A-1\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount", "Amount (EUR)", "amountDue", "Betrag", "Net amount", "Total"})
  void underTheDefaultRequestATableWithAmountsIsRefused(String heading) {
    assertThatThrownBy(
            () -> file(("user_id," + heading + "\n1,5\n").getBytes(UTF_8), false).check())
        .hasMessageContaining("Set provider.request, or remove the column");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      user_id;amount~1;2,50,000.00       | {'user_id':1,'amount':'250000.00'}
      user_id;amount~1;1,00,00,000       | {'user_id':1,'amount':'10000000'}
      user_id;amount;currency~1;12.750;KWD | {'user_id':1,'amount':'12.750','currency':'KWD'}
      user_id;amount;currency~1;1,250;JPY | {'user_id':1,'amount':'1250','currency':'JPY'}
      user_id;Amount (EUR)~1;1.250,00    | {'user_id':1,'amount_eur':'1250.00','amount':'1250.00','currency':'EUR'}
      user_id;amount;Tax amount;Amount type~1;5;0,95;net | {'user_id':1,'amount':'5','tax_amount':'0.95','amount_type':'net'}
      user_id,to~1,"Flat 2~12 High Street, Leeds, UK" | {'user_id':1,'to':'Flat 2\\n12 High Street, Leeds, UK'}
      user_id,amount,to~1,5,"Flat 2~12, High Street, Leeds" | {'user_id':1,'amount':'5','to':'Flat 2\\n12, High Street, Leeds'}
      user_id,name~1,'t Hooft~2~         | {'user_id':1,'name':''t Hooft'},2
      user_id,name~7,A~8,Total~9,B       | {'user_id':7,'name':'A'},{'user_id':8,'name':'Total'},{'user_id':9,'name':'B'}
      user_id,amount~1,10~2,20~3,30      | {'user_id':1,'amount':'10'},{'user_id':2,'amount':'20'},{'user_id':3,'amount':'30'}
      """)
  void anOrdinaryTableIsRead(String text, String entries) throws IOException {
    assertThat(json(text.replace('~', '\n'))).isEqualTo("[" + entries + "]");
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
      user_id,name~1,"Bo~2,Al~3,Cy       | line 2 has a quote that is not closed
      user_id,note,amount~1,"a~b",5~~2,c,"12 | line 5 has a quote that is not closed
      user_id,name~1,"Bo~2,"Al"~3,Cy     | line 2 has a quote
      user_id,amount,name~1,5,"Bo~2,6~3,7,Cy" | runs on into the next rows
      name,user_id~"Bo,1~Al",2           | runs on into the next rows
      user_id,amount,currency~1,5.00,EUR~2,12 | line 3 stops before its last cell
      user_id,reference,amount,currency,name~101,INV-1,1,250.00,EUR, | line 2, "101,INV-1,1,250.00,EUR,": the row has a cell
      user_id,amount,currency,name~101,1,250.00,EUR~ | line 2, "250.00": this is no currency
      user_id,amount,name~101,1,250.00~102,5.00~ | line 2, "1,250.00": this may be one amount
      11~12~user_id~14                   | line 1, "11": this line holds what may be an ID
      Title~Bo;="11"~name;user_id~Al;14  | line 2, "Bo;="11"": this line holds
      user_id,name~1,Bo~user_id,name     | line 3, "user_id": the header is repeated
      user_id,name,amount~41,A,10.00~42,B,20.00~43,C,5.00~3,Total,35.00 | line 5, "3, Total, 35.00": this looks like a row of totals
      user_id,amount~41,10~42,20~2,30.00 | line 4, "2, 30.00": this looks like a row of totals
      user_id,name,amount~41,A,10~42,B,20~83,,30 | line 4, "83, , 30": this looks like
      user_id,name,amount~41,A,10~42,B,20~5,Grand total:,99 | line 4, "5, Grand total:, 99": this looks like
      user_id,name,amount~2,TOTAL,30~41,A,10~42,B,20 | line 2, "2, TOTAL, 30": this looks like
      user_id,name,amount~41,A,10~42,B,20~9,Subtotal,30~43,C,1 | line 4, "9, Subtotal, 30": this looks like
      user_id;Amount (EUR)~1;1.250       | this amount is ambiguous
      user_id;amount;currency~1;12,750;KWD | this amount is ambiguous
      user_id;Amount (EUR);currency~1;5;USD | the amount's heading says EUR
      user_id;Amount due;Total~1;5;6     | either of these columns could be the amount
      user_id;amount~1;2,50,000,00       | must be a number
      user_id,reference~1,#N/A           | a spreadsheet's error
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
