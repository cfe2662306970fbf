package winnow.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.entry.AmountUnit;
import winnow.entry.EntryRules;
import winnow.entry.RefusedListException;
import winnow.http.Secrets;
import winnow.jq.Expression;
import winnow.testing.Bank;
import winnow.testing.Endpoints;
import winnow.workflows.format.Json;

class SourceTest {
  private static final HttpSource.Paging PAGED =
      new HttpSource.Paging(
          Expression.compile("source.entries", ".data[]"),
          Expression.compile("source.next", ".next"));

  @AutoClose final MockWebServer server = new MockWebServer();
  @AutoClose final MockWebServer elsewhere = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start();
    elsewhere.start();
  }

  private List<JsonNode> fetch(HttpSource.Paging paging, String... pages) {
    Stream.of(pages).forEach(page -> server.enqueue(Bank.reply(200, page.replace('\'', '"'))));
    List<JsonNode> elements = new ArrayList<>();
    new HttpSource(
            Source.Kind.DUE,
            Endpoints.at(server.url("/") + "due/{date}"),
            paging,
            true,
            new Secrets(),
            Clock.systemUTC())
        .due(LocalDate.of(2027, 1, 4))
        .forEach(elements::add);
    return elements;
  }

  @Test
  void elementsComeExactlyAsTheyWereSent() throws Exception {
    String list = "[1,'007',null,1.90,18446744073709551616,{'user_id':2,'a':[{'b':true}]},[3]]";

    assertThat(Json.write(fetch(HttpSource.Paging.NONE, list))).isEqualTo(list.replace('\'', '"'));
    assertThat(server.takeRequest().getTarget()).isEqualTo("/due/2027-01-04");
    assertThat(fetch(HttpSource.Paging.NONE, "[]")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``            | did not answer with a JSON list
      null          | did not answer with a JSON list
      {'data': []}  | set source.entries
      <html>        | is HTML or XML, not JSON
      [1, 2         | is not well-formed JSON (line 1, column 6)
      [1][2]        | is not well-formed JSON
      """)
  void onlyAWellFormedListIsAList(String body, String message) {
    assertThatThrownBy(() -> fetch(HttpSource.Paging.NONE, body))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anOversizedEntryIsInvalidKeepsItsUserAndStopsNobodyElse() {
    List<JsonNode> list =
        fetch(
            HttpSource.Paging.NONE,
            "[{'junk': [" + "{},".repeat(500_000) + "{}], 'user_id': 5}, 6]");

    EntryRules.Checked oversized =
        new EntryRules(null, true, AmountUnit.MAJOR).check(1, list.get(0));
    assertThat(oversized.problem()).contains("4 KiB");
    assertThat(oversized.entry().userKey()).isEqualTo("5");
    assertThat(list.get(0).path("junk").size()).isLessThan(5000);
    assertThat(list.get(1).asInt()).isEqualTo(6);
  }

  @Test
  void pagesAreFollowedToTheEnd() {
    assertThat(
            fetch(
                PAGED,
                "{'data': [1], 'next': '?page=2'}",
                "{'data': [], 'next': '" + server.url("/3") + "'}",
                "{'data': [2]}"))
        .map(JsonNode::asInt)
        .containsExactly(1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'items': [2]}                     | source.entries cannot read
      {'data': [[2, 3]]}                 | source.entries cannot read
      {'data': [2], 'next': '?page=2'}   | lead in a circle
      {'data': [2], 'next': 3}           | neither null nor a URL
      ``                                 | holds no list
      """)
  void aFailedPageFailsTheWholeFetch(String second, String message) {
    assertThatThrownBy(() -> fetch(PAGED, "{'data': [1], 'next': '?page=2'}", second))
        .hasMessageContaining(message);
  }

  @Test
  void credentialsNeverFollowALinkOrARedirectToAnotherOrigin() {
    assertThatThrownBy(() -> fetch(PAGED, "{'data': [], 'next': '" + elsewhere.url("/") + "'}"))
        .hasMessageContaining("same origin");
    server.enqueue(
        new MockResponse.Builder().code(302).addHeader("Location", elsewhere.url("/")).build());
    assertThatThrownBy(() -> fetch(PAGED)).hasMessageContaining("another origin");
    assertThat(elsewhere.getRequestCount()).isZero();
  }

  @Test
  void aPagePastTheLimitIsRefused() {
    assertThatThrownBy(() -> fetch(PAGED, "{'data': []}" + " ".repeat(32 << 20)))
        .isInstanceOf(RefusedListException.class)
        .hasMessageContaining("32 MiB");
  }
}
