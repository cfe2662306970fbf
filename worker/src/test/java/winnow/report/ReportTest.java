package winnow.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Approvals;
import winnow.ledger.store.ListKind;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.testing.Site;
import winnow.workflows.Approval;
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
            "In all, 3 entries: 3 collected.",
            "ops  resolve collected",
            "(seen on the statement)");
    JsonNode report =
        Json.read(books.out("report", "--from", MONDAY, "--to", TUESDAY, "--format", "json"));
    assertThat(report.path("entries").findValuesAsText("collection_date"))
        .containsExactly(MONDAY, MONDAY, TUESDAY);
    assertThat(report.at("/decisions/0/acted_at").asText()).isEqualTo("2027-01-05T09:00:00Z");
    assertThat(books.out("report")).startsWith("Collections, " + TUESDAY).doesNotContain(MONDAY);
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
        .containsExactly("7", "0.30", "5.00", "9007199254740993");
    assertThat(books.out("report"))
        .containsPattern("Collected +EUR 0.30 +2 entries")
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
        .contains("&lt;script&gt;{}")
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

  @ParameterizedTest
  @ValueSource(strings = {"text", "html"})
  void whatNeedsDoingComesFirstAndDoubtsPushNoRejectionOffThePage(String format) {
    books.doubt(
        books.store(MONDAY, false, IntStream.range(1000, 1120).boxed().toList().toString()));
    books.rejects.put("777", "no funds");
    String entries =
        "[{'user_id': 777, 'amount': 5, 'currency': 'EUR'}, {'user_id': 888, 'amount': 1234.5, 'currency': 'EUR'}]";
    books.daily(entries);
    books.daily(entries);
    books.out("pause", "--by", "ops");

    assertThat(books.out("report", "--format", format))
        .containsSubsequence(
            "2 problems need attention",
            "The brake is on",
            "cause in_doubt",
            "winnow resolve",
            "Money",
            "1,234.50",
            "May have been charged",
            "120 debts",
            "Still owed",
            "1 debt",
            "EUR 5.00",
            "Entries by day",
            "Lists",
            "Decisions")
        .containsOnlyOnce(format.equals("html") ? ">777<" : "user 777")
        .doesNotContain(">888<", "user 888", "Temporal is");
  }

  @Test
  void anAmountBelowZeroDoesNotLowerWhatIsOwed() {
    books.rejects.put("1", "no funds");
    books.daily(
        "[{'user_id': 1, 'amount': 60, 'currency': 'EUR'}, {'user_id': 2, 'amount': -50, 'currency': 'EUR'}]");

    assertThat(books.out("report"))
        .contains("Still owed: 2 debts, EUR 60.00 (1 with no usable amount)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "html"})
  void invalidEntriesHaveOneSum(String format) {
    books.daily(
        "[{'user_id': null, 'amount': 60, 'currency': 'EUR'}, {'user_id': 2, 'amount': -50, 'currency': 'EUR'}]");

    assertThat(books.out("report", "--format", format))
        .contains("2 debts, EUR 60.00 (1 with no usable amount)", "2 invalid")
        .doesNotContain("EUR 10.00");
  }

  @ParameterizedTest
  @EnumSource
  void aClosedDaysReportSaysWhereItsEntriesAre(Database database) {
    use(database);
    books.site.set("calendar.holidays", List.of(MONDAY));
    ListHeader header =
        ListHeader.ofCommand(
            "by-hand", ListKind.GIVEN, LocalDate.parse(MONDAY), LocalDate.parse(TUESDAY), "ann");
    new ListStore(books.ledger(), books.site.config().entryRules())
        .store(header, () -> Elements.of(Json.read("[1, 2]")::forEach));

    assertThat(List.of(books.out("report"), books.out("report", "--format", "html")))
        .allSatisfy(
            report ->
                assertThat(report)
                    .contains("Its lists have 2 entries", "winnow report --date " + TUESDAY)
                    .doesNotContain("There is no list"));
    assertThat(books.out("report", "--from", MONDAY, "--to", TUESDAY))
        .doesNotContain("not a business day");
  }

  @Test
  void aProblemOfAnotherDateIsOnlyCounted() {
    books.doubt(books.store(MONDAY, false, "[1]"));

    assertThat(books.out("report", "--date", TUESDAY))
        .contains("1 problem needs attention.", "Other dates have 1 problem.")
        .doesNotContain("in_doubt");
  }

  @Test
  void everyFormatHasWhatTheBankSaidAndTheDayOfTheChargeSelects() {
    BatchRef list =
        books.store(
            MONDAY,
            true,
"""
[{'user_id': 1, 'reference': 'a', 'amount': 10, 'currency': 'EUR'}, {'user_id': 2, 'reference': 'b', 'amount': 50, 'currency': 'EUR'},
 {'user_id': 3, 'reference': 'c', 'amount': 7, 'currency': 'EUR'}]
""");
    nextDay();
    books.send(list);
    books.bankSays(
        "{'reference': 'a', 'status': 'settled'}",
        "{'reference': 'b', 'status': 'returned', 'code': 'AM04'}");

    assertThat(
            books
                .report(MONDAY)
                .at("/amounts/bank")
                .valueStream()
                .map(sum -> sum.get("bank").asText() + " " + sum.get("amount").asText()))
        .containsExactly("settled 10.00", "returned 50.00", "null 7.00");
    assertThat(books.out("report", "--date", MONDAY))
        .contains("return rate 33.33%", "user 2  b  EUR 50.00  due 2027-01-04  AM04");
    for (String format : List.of("text", "html")) {
      assertThat(books.out("report", "--date", MONDAY, "--format", format))
          .contains(
              "AM04 (insufficient funds)",
              "3 collected (1 returned)",
              "EUR 67.00 collected (EUR 50.00 returned)");
    }
    assertThat(books.out("report", "--date", MONDAY, "--select", "charged_on"))
        .contains("Nothing was charged.");
    JsonNode charged = Json.read(books.out("report", "--select", "charged_on", "--format", "json"));
    assertThat(charged.path("amounts")).isEqualTo(books.report(MONDAY).path("amounts"));
    assertThat(charged.path("entries").findValuesAsText("charged_on"))
        .containsExactly(TUESDAY, TUESDAY, TUESDAY);
    assertThat(books.out("report", "--select", "charged_on", "--format", "csv"))
        .containsPattern(",2,W\\w{14},returned,AM04,1,,,2027-01-05\r\n");
    assertThat(books.out("report", "--select", "charged_on", "--format", "html"))
        .contains("Charges, ", "Returned by the bank", "67.00");
  }

  @Test
  void aListShowsWhoStartedAndWhoApprovedIt() {
    books.site.set("review.hand_started", true);
    ListHeader header =
        ListHeader.ofCommand(
            "by-hand", ListKind.GIVEN, LocalDate.parse(MONDAY), LocalDate.parse(MONDAY), "ann");
    new ListStore(books.ledger(), books.site.config().entryRules())
        .store(header, () -> Elements.of(Json.read("[1]")::forEach));
    assertThat(books.out("report"))
        .contains("started by ann  held for review", "its list is held for review  1 debt");

    new Approvals(books.ledger()).approve(header.runId(), new Approval("bob", null, List.of()));
    assertThat(books.out("report"))
        .contains("by-hand  given list  due 2027-01-04  started by ann  approved by bob  1 entry");
    assertThat(books.out("report", "--format", "html")).contains(">ann<", "approved by bob");
    assertThat(books.report(MONDAY).at("/lists/0").toString())
        .contains("\"started_by\":\"ann\"", "\"approved_by\":\"bob\"");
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
            "Showing 100 of 110. A report with <code>--format csv",
            "(all other reasons)");
    assertThat(books.out("report"))
        .contains("(all other reasons)  100 debts", "Showing 20 of 110.");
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
  void aRemarkOnADayIsInBothReportsForPeople() {
    books.daily("[]");

    assertThat(List.of(books.out("report"), books.out("report", "--format", "html")))
        .allMatch(report -> report.contains("The daily list due 2027-01-04 is empty."));
  }

  @Test
  void aDateWithNoListIsNotComplete() {
    assertThat(books.out("report")).endsWith("There is no list.\n");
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

  private List<String> everyVerdict() {
    return List.of(
        books.site.winnow("status").out(),
        books.site.winnow("status", "--format", "json").out(),
        books.out("report"),
        books.out("report", "--format", "html"));
  }

  @Test
  void aDateWithManyReturnsOrAllCancelledStandsOutHereAsInStatus() {
    books.daily("[{'user_id': 1, 'reference': 'a'}, 2]");
    assertThat(everyVerdict()).allMatch(text -> text.contains("Nothing needs attention."));
    nextDay();
    books.bankSays("{'reference': 'a', 'status': 'returned', 'code': 'AM04'}");
    books.out("cancel", books.store(TUESDAY, true, "[3]").list());

    assertThat(everyVerdict())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("2 dates stand out.", "That is 50%", "1 entry was cancelled")
                    .doesNotContain("Nothing needs attention"));
    assertThat(books.out("report", "--format", "html")).contains("verdict warning");
    books.out("ack", "--date", TUESDAY, "--note", "a wrong list");
    assertThat(everyVerdict()).allMatch(text -> text.contains("1 date stands out."));
  }

  @Test
  void problemsThatAreNotListedAreCounted() {
    books.daily("[1]");
    books.bankSays(
        IntStream.range(0, 31)
            .mapToObj(line -> "{'reference': 'unknown-" + line + "', 'status': 'returned'}")
            .toArray(String[]::new));

    assertThat(everyVerdict()).allMatch(text -> text.contains("31 problems need attention."));
    assertThat(List.of(books.out("report"), books.site.winnow("status").out()))
        .allMatch(text -> text.contains("And 30 more of the kind unmatched_return"));
  }
}
