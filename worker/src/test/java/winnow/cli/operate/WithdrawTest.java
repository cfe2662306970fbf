package winnow.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.provider.Attempt;
import winnow.testing.BooksCase;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class WithdrawTest extends BooksCase {
  private static final String DEBTS =
      "[{'user_id': 1, 'reference': 'a', 'amount': 10, 'currency': 'EUR'}, {'user_id': 2, 'reference': 'b', 'amount': 5, 'currency': 'EUR'}]";

  private JsonNode debt(String reference) {
    return Json.read(books.out("user", reference, "--reference", "--format", "json"))
        .path("debts")
        .path(0);
  }

  @Test
  void itSaysWhichDebtsAreChargedOrUnknownAndExitsThreeForACharge() {
    books.rejects.put("2", "no funds");
    books.daily(DEBTS);
    assertThat(books.report(books.today()).at("/amounts/owed").toString())
        .isEqualTo("[{\"currency\":\"EUR\",\"entries\":1,\"amount\":\"5.00\"}]");

    Site.Ran ran = books.site.winnow("withdraw", "a", "b", "c", "--note", "paid by card");

    assertThat(ran.code()).isEqualTo(3);
    assertThat(ran.out()).contains("Withdrawn: 3 debts", "comes back: a.", "skips them: c.");
    assertThat(Stream.of("a", "b", "c").map(reference -> debt(reference).path("state").asText()))
        .containsExactly("collected", "withdrawn", "withdrawn");
    assertThat(books.report(books.today()).at("/amounts/owed")).isEmpty();
    assertThat(books.out("user", "b")).contains("Reference b: not to be collected. Withdrawn by");
    assertThat(books.out("user", "c")).contains("Reference c: not to be collected.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INV-1\r\n007\r\n\r\n",
        "\uFEFFPaid by card\nAmount;Reference\n-1,50; INV-1\nn/a;=\"007\"\n",
        "[\"INV-1\", {\"reference\": \"007\"}]"
      })
  void aFileMayBeLinesATableOrJson(String text) {
    assertThat(
            books.out(
                "withdraw", "--file", books.site.write("paid", text).toString(), "--note", "paid"))
        .contains("INV-1, 007.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          reference,amount~a,10~b,5~Total,15    > line 4, "Total": this looks like a row of totals
          reference~a~Subtotal~b~Subtotal~c     > line 3, "Subtotal": this looks like a row of totals
          a~b~TOTAL: 15.00                      > line 3, "TOTAL: 15.00": this looks like a row of totals
          name,reference~Ann,a~Bob,b~Total,     > line 4, "Total": this looks like a row of totals
          name,reference~Ann,a~Bob,b~Total,2    > line 4, "Total, 2": this looks like a row of totals
          ```~a~b~```                           > line 1, "```": this looks like Markdown
          ```csv~name,reference~Ann,a~```~      > line 4, "```": this looks like Markdown
          | Reference |~| --- |~| a |           > line 2, "| --- |": this looks like Markdown
          a~- b                                 > line 2, "- b": this looks like Markdown
          Reference~a~Reference~b               > line 3, "Reference": this looks like a repeated header
          a,10~b,5                              > unless a header names a reference column
          """)
  void aRowThatIsNoReferenceRefusesTheWholeFile(String text, String message) {
    Path file = books.site.write("paid", text.replace('~', '\n'));

    Site.Ran ran = books.site.winnow("withdraw", "--file", file.toString(), "--note", "paid");

    assertThat(ran.code()).isEqualTo(2);
    assertThat(ran.err()).contains("Nothing was changed", message);
    assertThat(debt("a").isMissingNode()).isTrue();
  }

  @Test
  void aReferenceMayResembleATotal() {
    Path file = books.site.write("paid", "TOTAL-7\nsum1\n#12\n-3\n");

    assertThat(books.out("withdraw", "--file", file.toString(), "--note", "paid"))
        .contains("TOTAL-7, sum1, #12, -3.");
  }

  @Test
  void badInputWithdrawsNothing() {
    String gap = books.site.write("gap.csv", "user_id,reference\n1,a\n2,\n").toString();

    assertThat(
            Stream.of(
                List.of("a"),
                List.of("--note", "x"),
                List.of("a", " ", "--note", "x"),
                List.of("--file", gap, "--note", "x")))
        .allSatisfy(
            words ->
                assertThat(
                        books
                            .site
                            .winnow(
                                Stream.concat(Stream.of("withdraw"), words.stream())
                                    .toArray(String[]::new))
                            .code())
                    .isEqualTo(2));

    assertThat(debt("a").isMissingNode()).isTrue();
  }

  @Test
  void anUndoPrintsTheCommandThatSendsWhatWasSkippedAndThatCommandTakesIt() {
    books.out("withdraw", "a", "--note", "a mistake");
    books.daily(DEBTS);
    books.site.bank.due = DEBTS.replace('\'', '"');

    assertThat(books.out("withdraw", "a", "--undo", "--note", "still owed"))
        .contains("winnow recollect --reference a --note WHY");

    assertThat(books.site.winnow("status").out()).contains("Shortfall");
    assertThat(books.site.winnow("recollect", "--reference", "a", "--dry-run").code())
        .as("with no note")
        .isEqualTo(2);
    assertThat(books.out("recollect", "--reference", "a", "--note", "WHY", "--dry-run"))
        .contains("Would send 1 entry");
    books.site.bank.due = "[]";
    assertThat(books.out("recollect", "--reference", "a", "--note", "WHY"))
        .contains("Leaving out a: the source no longer lists it");
    books.site.bank.close();
    assertThat(books.site.winnow("recollect", "--reference", "a", "--note", "WHY").code())
        .as("with the source down")
        .isEqualTo(3);
  }

  @Test
  void aChargeByAnOpenCallIsTheProblemOverpaidUntilAnAck() {
    BatchRef list = books.store(books.today(), false, DEBTS);
    Attempt doubt = books.doubt(list);
    books.site.winnow("withdraw", "a", "--note", "paid by card");
    books.decide(list, doubt, Decision.COLLECTED, null);

    assertThat(books.site.winnow("status").out())
        .contains("may have paid too much", "references: a.");
    assertThat(books.out("ack", "--date", books.today(), "--note", "refunded"))
        .contains("overpaid");
    assertThat(books.site.winnow("status").out()).doesNotContain("may have paid too much");
  }
}
