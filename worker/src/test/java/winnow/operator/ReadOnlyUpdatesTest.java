package winnow.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.query.EntryPages;
import winnow.ledger.store.Act;
import winnow.ledger.store.WorkflowResults;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.LeftOut;
import winnow.workflows.activity.BatchRef;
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
                    new ReadOnlyUpdates(books.ledger())
                        .leftOut(LocalDate.parse(MONDAY), EntryPages.Kind.ALL, page, ANN))
            .toList();

    assertThat(pages).extracting(page -> page.get("entries").size()).containsExactly(500, 167, 0);
    assertThat(pages.get(0).get("pages").asInt()).isEqualTo(2);
    assertThat(pages.stream().flatMap(page -> page.findValuesAsText("user_id").stream()))
        .containsExactlyInAnyOrderElementsOf(rejected);
  }

  @ParameterizedTest
  @EnumSource
  void leftOutHasWhoCameBackAndWhenTheyAreRetried(Database database) {
    use(database);
    books
        .site
        .set("provider.batch_size", 2)
        .set("retries.reasons", List.of("AM04"))
        .set("retries.after", List.of("3d"));
    books.rejects.put("4", "closed");
    BatchRef list =
        books.store(
            MONDAY,
            true,
            "[{'user_id': 1, 'reference': 'a'}, {'user_id': 2, 'reference': 'b'}, 3, {'user_id': 4, 'reference': 'D'}]");
    books.send(list);
    books.bankSays(
        "{'reference': 'b', 'status': 'returned', 'code': 'AM04', 'date': '2027-01-04'}");
    ReadOnlyUpdates updates = new ReadOnlyUpdates(books.ledger());

    JsonNode all = updates.leftOut(LocalDate.parse(MONDAY), EntryPages.Kind.ALL, 1, ANN);
    JsonNode returned = updates.leftOut(LocalDate.parse(MONDAY), EntryPages.Kind.RETURNED, 1, ANN);

    assertThat(all.findValuesAsText("reference")).containsExactly("b", "D");
    assertThat(returned.get("entry_count").asInt()).isOne();
    assertThat(returned.at("/entries/0/return_code").asText()).isEqualTo("AM04");
    assertThat(returned.at("/entries/0/retry_on").asText()).isEqualTo("2027-01-07");
    assertThat(WorkflowResults.totals(books.ledger(), list).leftOut())
        .extracting(LeftOut::reference)
        .containsExactly("D");
  }

  @Test
  void anAccountNumberInAReturnCodeIsBlanked() {
    books.send(books.store(MONDAY, true, "[{'user_id': 1, 'reference': 'a'}]"));
    books.bankSays(
        "{'reference': 'a', 'status': 'returned', 'code': 'DE89370400440532013000 closed'}");
    ReadOnlyUpdates updates = new ReadOnlyUpdates(books.ledger());

    assertThat(
            List.of(
                updates.user("1", false, ANN),
                updates.leftOut(LocalDate.parse(MONDAY), EntryPages.Kind.RETURNED, 1, ANN)))
        .extracting(answer -> answer.at("/entries/0/return_code").asText())
        .containsOnly("[...] closed");
  }

  @Test
  void aLookUpIsOnRecordAndIsNoDecision() {
    books.daily("[21]");

    new ReadOnlyUpdates(books.ledger()).user("21", false, ANN);

    assertThat(books.out("user", "21")).contains("look up user");
    assertThat(books.report(MONDAY).get("decisions")).isEmpty();
    assertThat(books.out("report", "--date", MONDAY)).doesNotContain("look up");
  }

  @Test
  void aUserIsPutOnHoldByTheirIdAloneThoughTheRequestNeedsAnAmount() {
    books.site.set("provider.request", "{items: map({user_id, cents: .minor_units})}");
    books.daily("[{'user_id': 21, 'amount': 9.50, 'currency': 'EUR'}]");

    assertThat(books.out("hold", "21")).startsWith("21 is on hold");
  }

  @Test
  void theOuterSpacesOfAnIdAreIgnored() {
    books.daily("[21]");

    assertThat(books.out("hold", " 21")).startsWith("21 is on hold");
    assertThat(
            new ReadOnlyUpdates(books.ledger()).user("21 ", false, ANN).get("on_hold").asBoolean())
        .isTrue();
    assertThat(books.out("user", "21 ")).contains("collected");
    assertThat(books.out("release", "21 ")).startsWith("21 is released");
  }

  @Test
  void aUserWhoseIdHasOuterSpacesCanStillBePutOnHold() {
    books.site.set("ids.pattern", ".+");
    books.daily("['ab  ']");

    books.out("hold", "ab  ");
    nextDay();
    books.daily("['ab  ']");

    assertThat(books.sent).hasSize(1);
  }
}
