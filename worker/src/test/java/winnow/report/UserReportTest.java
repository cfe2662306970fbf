package winnow.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class UserReportTest extends BooksCase {
  private static final String ANN = "aaaaaaaa-0000-4000-8000-00000000000a";
  private static final String BOB = "bbbbbbbb-0000-4000-8000-00000000000b";

  @ParameterizedTest
  @EnumSource
  void itShowsAllOnOnePersonAndNothingOnAnother(Database database) {
    use(database);
    String entries =
        "[{'user_id': '%s', 'reference': 'ann-1', 'iban': 'DE11'}, {'user_id': '%s', 'reference': 'bob-1', 'iban': 'DE22'}]"
            .formatted(ANN, BOB);
    books.rejects.put(ANN, "same account as user-" + BOB);
    books.daily(entries);
    nextDay();
    BatchRef list = books.store(TUESDAY, true, entries);
    books.decide(list, books.doubt(list), Decision.COLLECTED, "Bob rang about it");
    books.out("hold", ANN, "--by", "ops", "--note", "disputes it, like " + BOB);
    books.out("hold", BOB, "--note", "Bob too");

    String text = books.out("user", ANN.toUpperCase(Locale.ROOT));
    String json = books.out("user", ANN, "--format", "json");

    assertThat(text)
        .contains(
            "2027-01-04  rejected",
            "2027-01-05  collected",
            "On hold since",
            "Reference ann-1: collected by",
            "Decided: collected, by ops");
    assertThat(List.of(text, json))
        .allSatisfy(
            shown ->
                assertThat(shown)
                    .contains("DE11", "same account as user-[...]", "disputes it, like [...]")
                    .doesNotContain(BOB, "Bob", "bob-1", "DE22"));
    JsonNode person = Json.read(json);
    assertThat(person.at("/entries/0/attempts")).as("the second call went without her").hasSize(1);
    assertThat(person.at("/entries/1/charged_on").asText()).isEqualTo(TUESDAY);
    assertThat(person.at("/hold/at").asText()).isEqualTo("2027-01-05T09:00:00Z");
  }

  @Test
  void aReferenceOrADebitIdTellsTheStoryOfOneDebt() {
    books.daily(
        "[{'user_id': 1, 'reference': 'inv-1', 'amount': 5, 'currency': 'EUR'}, {'user_id': 1, 'reference': '2'}, {'user_id': 2, 'reference': 'inv-3'}]");
    books.bankSays("{'reference': 'inv-1', 'status': 'settled', 'date': '2027-01-04'}");
    nextDay();
    books.bankSays(
        "{'reference': 'inv-1', 'status': 'returned', 'code': 'AM04', 'date': '2027-01-05'}");

    String story = books.out("user", " inv-1");
    JsonNode entry = Json.read(books.out("user", "inv-1", "--format", "json")).at("/entries/0");
    String debit = entry.path("debit_id").asText();
    assertThat(story)
        .containsSubsequence(
            "User 1: 1 entry of the reference inv-1.",
            "returned, and not collected since",
            "collected, then returned  EUR 5.00  AM04",
            "Try 1",
            debit,
            "The bank settled it on 2027-01-04",
            "The bank returned it on 2027-01-05, with the code AM04")
        .doesNotContain("Reference 2", "inv-3");
    assertThat(entry.path("bank_facts").findValuesAsText("bank"))
        .containsExactly("settled", "returned");
    assertThat(books.out("user", debit)).isEqualTo(story);

    Site.Ran both = books.site.winnow("user", "2");
    assertThat(both.out()).startsWith("User 2: 1 entry.");
    assertThat(both.err()).contains("winnow user --reference 2");
    assertThat(books.out("user", "--reference", "2"))
        .startsWith("User 1: 1 entry of the reference 2.");
  }

  @Test
  void anIdIsMatchedWholeAndEntriesWithoutOneAreNobodys() {
    books.daily("['007', 77, {'name': 'Bob'}]");

    assertThat(books.out("user", "7")).isEqualTo("The ledger has no entry or hold for 7.\n");
    assertThat(books.site.winnow("user", "").code()).isEqualTo(2);
  }
}
