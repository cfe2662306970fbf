package winnow.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.store.Act;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.format.Json;

class ReadOnlyUpdatesTest extends BooksCase {
  private static final Act ANN = new Act("ann", null);

  @ParameterizedTest
  @EnumSource
  void aUsersAnswerHasTheirMoneyAndNoOtherFieldEvenInAReason(Database database) {
    use(database);
    books.rejects.put("1", "no such account: DE02120300000000202051");
    books.daily(
        "[{'user_id': 1, 'reference': 'inv-1', 'amount': 9.50, 'currency': 'EUR', 'iban': 'DE02120300000000202051'},"
            + " {'user_id': 2, 'reference': 'inv-2'}]");

    JsonNode answer = new ReadOnlyUpdates(books.ledger()).user("inv-1", false, ANN);

    assertThat(answer.at("/entries/0/amount").asText()).isEqualTo("9.50");
    assertThat(answer.at("/entries/0/reason").asText()).isEqualTo("no such account: [...]");
    assertThat(Json.write(answer)).doesNotContain("iban", "DE02", "inv-2");
  }

  @ParameterizedTest
  @EnumSource
  void thePagesOfADateHoldEachEntryThatWasLeftOutOnce(Database database) {
    use(database);
    books.site.set("provider.batch_size", 300);
    List<Integer> users = IntStream.rangeClosed(1, 1000).boxed().toList();
    List<String> rejected =
        users.stream().filter(user -> user % 3 != 0).map(String::valueOf).toList();
    rejected.forEach(user -> books.rejects.put(user, "closed"));
    books.daily(users.toString());

    List<JsonNode> pages =
        Stream.of(1, 2, 3)
            .map(
                page ->
                    new ReadOnlyUpdates(books.ledger()).leftOut(LocalDate.parse(MONDAY), page, ANN))
            .toList();

    assertThat(pages).extracting(page -> page.get("entries").size()).containsExactly(500, 167, 0);
    assertThat(pages.get(0).get("pages").asInt()).isEqualTo(2);
    assertThat(pages.stream().flatMap(page -> page.findValuesAsText("user_id").stream()))
        .containsExactlyInAnyOrderElementsOf(rejected);
  }
}
