package winnow.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.provider.Verdict;
import winnow.testing.BooksCase;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class StatusTest extends BooksCase {
  @Test
  void aContradictedCallShowsItsEntriesThoughNoneIsOpen() {
    BatchRef list = books.store(MONDAY, true, "[1, 2]");
    Attempt attempt = books.abandon(list);
    books.decide(list, attempt, Decision.CANCEL, null);
    books.answer(list, attempt, new Verdict.Accepted());

    Site.Ran status = books.site.winnow("status");

    assertThat(status.code()).isEqualTo(3);
    assertThat(status.out()).contains("2 entries, cause contradicted, attempt " + attempt.id());
  }

  @Test
  void manyParkedBatchesAreShortAsTextAndWholeAsJson() {
    books.site.set("provider.pause_after", 0).set("provider.batch_size", 1);
    BatchRef list =
        books.store(MONDAY, true, IntStream.rangeClosed(1, 40).boxed().toList().toString());
    IntStream.rangeClosed(list.first(), list.last())
        .forEach(number -> books.doubt(list.batch(number)));

    assertThat(books.site.winnow("status").out().lines())
        .hasSizeLessThan(30)
        .anyMatch(line -> line.startsWith("And 37 more of the kind in_doubt."));
    assertThat(
            books
                .site
                .winnow("status", "--all")
                .out()
                .lines()
                .filter(line -> line.contains("cause in_doubt")))
        .hasSize(40);
    JsonNode json = Json.read(books.site.winnow("status", "--format", "json").out());
    assertThat(json.get("ok").asBoolean()).isFalse();
    assertThat(json.get("problems").findValuesAsText("kind"))
        .filteredOn("in_doubt"::equals)
        .hasSize(40);
    assertThat(json.at("/problems/0/command").asText()).startsWith("winnow attempt ");
  }

  @Test
  void temporalOutOfReachIsAProblemOnlyWhileEntriesAreOpen() {
    BatchRef list = books.store(MONDAY, true, "[1, 2]");
    Site.Ran status = books.site.winnow("status");
    assertThat(status.code()).isEqualTo(3);
    assertThat(status.out()).contains("Temporal does not answer", "2 entries open");

    books.send(list);

    assertThat(books.out("status")).contains("Nothing needs attention.");
  }

  @Test
  void aLedgerThatCannotBeOpenedIsAProblemInJsonToo() {
    books.site.set("ledger.url", "jdbc:postgresql://127.0.0.1:" + Programs.freePort() + "/winnow");

    Site.Ran status = books.site.winnow("status", "--format", "json");

    assertThat(status.code()).isEqualTo(3);
    assertThat(Json.read(status.out()).get("problems").findValuesAsText("kind"))
        .containsExactly("ledger");
  }

  @Test
  void whatCameBackIsShownBesideWhatWasCollected() {
    BatchRef list =
        books.store(
            MONDAY,
            true,
            "[{'user_id': 1, 'reference': 'a', 'amount': 10, 'currency': 'EUR'}, {'user_id': 2, 'amount': 5, 'currency': 'EUR'}]");
    books.send(list);
    books.bankSays("{'reference': 'a', 'status': 'returned', 'code': 'AM04'}");

    assertThat(books.out("status"))
        .contains("2 collected (1 returned)", "EUR 15.00 collected (EUR 10.00 returned)");
    assertThat(books.out("status", list.list())).contains("2 collected (1 returned)");
    assertThat(books.out("cancel", list.list())).contains("2 collected (1 returned)");
    assertThat(Json.read(books.out("status", "--format", "json")).at("/days/0/returned").asInt())
        .isOne();
  }

  @Test
  void entriesThatWaitAreCountedAndNotListedAsLeftOut() {
    BatchRef waiting = books.store(MONDAY, false, "[1, 2]");
    BatchRef mixed = books.store(MONDAY, false, "[3, 4, null]");

    assertThat(books.site.winnow("status", waiting.list()).out())
        .contains("2 entries: 2 pending.")
        .doesNotContain("Left out", "  pending");
    assertThat(books.site.winnow("status", mixed.list()).out())
        .containsSubsequence("Left out:", "null  invalid")
        .doesNotContain("  pending", " more");
  }
}
