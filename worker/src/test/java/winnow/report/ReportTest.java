package winnow.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class ReportTest extends BooksCase {
  @ParameterizedTest
  @EnumSource
  void jsonSumsTheListsOfADateAndKeepsEachIdAsItCame(Database database) {
    use(database);
    books.site.set("provider.batch_size", 2);
    books.rejects.put("1", "no funds");
    books.daily("[1, '007', 9007199254740993, null]");
    books.send(books.store(MONDAY, false, "['007']"));
    books.doubt(books.store(MONDAY, false, "[5]"));
    books.store(MONDAY, false, "[6]");

    JsonNode report = books.report(MONDAY);

    assertThat(report.toString())
        .startsWith(
            "{\"collection_date\":\"2027-01-04\",\"total\":7,\"collected\":2,\"rejected\":1,\"invalid\":1,\"skipped\":1,\"cancelled\":0,\"pending\":1,\"in_doubt\":1,");
    assertThat(
            report
                .path("entries")
                .valueStream()
                .map(entry -> entry.get("user_id") + " " + entry.get("outcome").asText()))
        .containsExactlyInAnyOrder(
            "1 rejected",
            "\"007\" collected",
            "9007199254740993 collected",
            "null invalid",
            "\"007\" skipped",
            "5 in_doubt",
            "6 pending");
    assertThat(report.path("left_out")).hasSize(5);
    assertThat(books.out("report", "--format", "html"))
        .contains("The call timed out.", "The provider named 1 entry", "No call.");
  }

  @Test
  void aRangeShowsEachDayAndEachDecision() {
    books.daily("[1, 2]");
    nextDay();
    BatchRef list = books.store(TUESDAY, true, "[1]");
    books.decide(list, books.doubt(list), Decision.COLLECTED, "seen on the statement");

    assertThat(books.out("report", "--from", MONDAY, "--to", TUESDAY))
        .contains(
            "2027-01-04: complete, on time. 2 entries",
            "2027-01-04 to 2027-01-05: 3 entries: 3 collected.",
            "ops  resolve collected",
            "(seen on the statement)");
    JsonNode report =
        Json.read(books.out("report", "--from", MONDAY, "--to", TUESDAY, "--format", "json"));
    assertThat(report.path("entries").findValuesAsText("collection_date"))
        .containsExactly(MONDAY, MONDAY, TUESDAY);
    assertThat(report.at("/decisions/0/acted_at").asText()).isEqualTo("2027-01-05T09:00:00Z");
    assertThat(books.out("report")).startsWith(TUESDAY).doesNotContain(MONDAY);
  }

  @Test
  void amountsAddUpExactlyAndThoseThatCannotAreCounted() {
    books.rejects.put("4", "");
    books.daily(
        """
        [{'user_id': 1, 'amount': 0.10, 'currency': 'EUR'}, {'user_id': 2, 'amount': '0.2', 'currency': 'eur'},
         {'user_id': 3, 'amount': 9007199254740993, 'currency': 'JPY'}, {'user_id': 4, 'amount': 5, 'currency': 'EUR'},
         {'user_id': 5, 'amount': 1e999999999}, {'user_id': 6, 'amount': '1e-999999999'}, {'user_id': 7, 'amount': '1,5'},
         {'user_id': 8, 'amount': null}, {'user_id': 9, 'amount': 7}, 10]
        """);

    assertThat(books.report(MONDAY).at("/amounts/sums").findValuesAsText("amount"))
        .containsExactly("7", "0.30", "5", "9007199254740993");
    assertThat(books.out("report"))
        .containsPattern("EUR +collected +0.30 +2 entries")
        .contains(
            "9,007,199,254,740,993",
            "4 entries whose amount cannot be added up",
            "1 entry with no amount",
            "(no reason given)");
  }

  @Test
  void textFromOutsideStaysTextInEveryFormat() {
    String reason = "=1+1;@x, \"<script>{}\033[2J\u202e\n";
    books.rejects.put("1", reason);
    books.daily("[{'user_id': 1, 'amount': 5}, '+cmd', {'user_id': 2, 'amount': -5}]");

    List<NamedCsvRecord> rows =
        CsvReader.builder().ofNamedCsvRecord(books.out("report", "--format", "csv")).stream()
            .toList();
    assertThat(rows)
        .extracting(row -> row.getField("user_id"), row -> row.getField("amount"))
        .containsExactly(tuple("1", "5"), tuple("'+cmd", ""), tuple("2", "-5"));
    assertThat(rows.get(0).getField("reason")).isEqualTo("'=1+1;'@x, \"<script>{} [2J  ");
    assertThat(books.out("report", "--format", "html"))
        .contains("&quot;&lt;script&gt;{}")
        .doesNotContain("<script");
    assertThat(books.report(MONDAY).at("/entries/0/reason").asText())
        .isEqualTo("=1+1;@x, \"<script>{} [2J  ");
    books.daily(
        "['\\u001b\u202e']"); // An ID is kept as it came, where a reason is stored as one line.
    assertThat(books.report(MONDAY).at("/entries/3/user_id").asText()).isEqualTo("\033\u202e");
    for (String format : List.of("text", "json", "csv", "html")) {
      assertThat(books.out("report", "--format", format)).doesNotContain("\033", "\u202e");
    }
  }

  @Test
  void thePageSaysWhatItCuts() {
    books.site.set("provider.batch_size", 1);
    List<Integer> users = IntStream.range(0, 110).boxed().toList();
    users.forEach(user -> books.rejects.put(user + "", "reason " + user));
    books.daily(users.toString());

    assertThat(books.out("report", "--format", "html"))
        .contains(
            "Showing 100 of 110. Open batches",
            "Showing 100 of 110. A report with --format csv",
            "(all other reasons)");
    assertThat(books.out("report")).contains("90  (all other reasons)", "and 10 more");
  }

  @Test
  void aRangeWithAMissedBusinessDayIsNotComplete() {
    books.site.set("calendar.holidays", List.of("2027-01-06"));
    books.daily("[1]");
    books.clock.advance(Duration.ofDays(3));
    books.daily("[1]");

    assertThat(books.out("report", "--from", "2027-01-01", "--to", "2027-01-31"))
        .contains("Business days with no list: 2027-01-05.");
    assertThat(
            books.out("report", "--from", "2027-01-01", "--to", "2027-01-31", "--format", "json"))
        .contains("\"complete\":false", "\"days_without_list\":[\"2027-01-05\"]");
  }

  @Test
  void aDateWithNoListIsNotComplete() {
    assertThat(books.out("report")).isEqualTo("2027-01-04: no list.\n");
    assertThat(books.report(MONDAY).path("complete").asText()).isEqualTo("false");
    assertThat(books.out("report", "--format", "html")).contains("There is no list.");
  }

  @Test
  void datesThatMakeNoRangeAreRefused() {
    assertThat(books.site.winnow("report", "--from", TUESDAY, "--to", MONDAY))
        .isEqualTo(new Site.Ran(2, "", "--from 2027-01-05 is after --to 2027-01-04.\n"));
    assertThat(books.site.winnow("report", "--from", MONDAY).err())
        .contains("both --from and --to");
  }
}
