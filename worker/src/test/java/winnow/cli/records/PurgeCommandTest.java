package winnow.cli.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.events.Deliveries;
import winnow.ledger.db.Ledger;
import winnow.provider.Attempt;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class PurgeCommandTest extends BooksCase {
  private static final String GONE = "dddddddd-0000-4000-8000-";

  private static String gone(int number) {
    return GONE + "%012d".formatted(number);
  }

  /** Every cell of every table, and on SQLite every byte of its files. */
  private String everything() throws IOException {
    StringBuilder all = new StringBuilder();
    Ledger ledger = books.ledger();
    String tables =
        ledger.isSqlite()
            ? "SELECT name FROM sqlite_master WHERE type = 'table'"
            : "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()";
    for (String table : ledger.read(tx -> tx.list(tables, row -> row.text("name")))) {
      ledger.read(
          tx ->
              tx.list(
                  "SELECT * FROM " + table,
                  row -> {
                    for (int at = 1; at <= row.columns().getMetaData().getColumnCount(); at++) {
                      Object cell = row.columns().getObject(at);
                      all.append(cell instanceof byte[] bytes ? new String(bytes, UTF_8) : cell)
                          .append(' ');
                    }
                    return table;
                  }));
    }
    if (ledger.isSqlite()) {
      all.append(Files.readString(Path.of(ledger.name()), ISO_8859_1))
          .append(Files.readString(Path.of(ledger.name() + "-wal"), ISO_8859_1));
    }
    return all.toString();
  }

  private void subscribe() {
    books.site.set(
        "notify",
        List.of(
            Map.of(
                "url", books.site.bank.url(), "secret", "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0")));
  }

  private void deliverAll() {
    Deliveries deliveries = new Deliveries(books.ledger());
    String target = books.ledger().policy().subscriptions().get(0).target();
    deliveries.finish(deliveries.take(target, Integer.MAX_VALUE), List.of());
  }

  @ParameterizedTest
  @EnumSource
  void aPurgedIdIsNowhereInTheLedger(Database database) throws IOException {
    use(database);
    subscribe();
    books.rejects.put(gone(1), gone(1) + " has no funds");
    books.daily(
        IntStream.range(0, 6000)
            .mapToObj(
                n -> "{'user_id': '%s', 'reference': 'r%d'}".formatted(gone(n), n * 7919 % 6007))
            .toList()
            .toString());
    BatchRef doubted = books.store(MONDAY, false, "['" + gone(9000) + "']");
    Attempt attempt = books.doubt(doubted);
    books.decide(doubted, attempt, Decision.COLLECTED, "the bank confirms " + gone(9000));
    books.out("hold", gone(2), "--note", "Ann disputes it");
    books.out("release", gone(2));
    BatchRef draft = books.store(MONDAY, true, "['" + gone(9001) + "']");
    books
        .ledger()
        .change(tx -> tx.update("UPDATE list SET stored_at = NULL WHERE run_id = ?", draft.list()));
    deliverAll();
    JsonNode before = books.report(MONDAY);
    nextDay();
    books.daily("[1]");
    assertThat(everything().contains(GONE)).isTrue();

    assertThat(books.out("purge", "--before", TUESDAY, "--by", "dpo"))
        .contains(
            "Purged 6,001 entries of 2 lists",
            "38 delivered events and 1 half-stored list",
            "Temporal's history",
            "Exports");

    assertThat(
            Pattern.compile(GONE + ".{12}|Ann disputes")
                .matcher(everything())
                .results()
                .map(MatchResult::group))
        .isEmpty();
    JsonNode after = books.report(MONDAY);
    assertThat(after.at("/days/0"))
        .isEqualTo(((ObjectNode) before.at("/days/0")).put("purged", 6001));
    assertThat(after.path("entries")).isEmpty();
    assertThat(after.at("/decisions/0/note").asText()).isEqualTo("the bank confirms [...]");
    assertThat(books.out("attempt", attempt.id()))
        .contains("Decision: collected, by ops", "Request: none is stored.");
    assertThat(books.out("report")).contains("1 collected", "dpo  purge  (before 2027-01-05)");
  }

  @ParameterizedTest
  @EnumSource
  void nobodyIsChargedTwiceAfterAPurge(Database database) {
    use(database);
    books.rejects.put("2", "no funds");
    books.daily("[{'user_id': 1, 'reference': 'paid'}, {'user_id': 2, 'reference': 'unpaid'}, 3]");
    books.rejects.clear();
    books.out("hold", "5", "--note", "in court");
    BatchRef late = books.store(MONDAY, false, "[4]");
    nextDay();
    books.send(late);
    BatchRef retried = books.store(TUESDAY, false, "[{'user_id': 2, 'reference': 'unpaid'}]");
    Attempt attempt = books.doubt(retried);

    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("Purged 3 entries of 1 list", "Kept: 1 older list");
    books.out("purge", "--before", MONDAY);

    books.decide(retried, attempt, Decision.COLLECTED, null);
    books.sent.clear();
    assertThatThrownBy(() -> books.store(MONDAY, false, "[3]"))
        .hasMessageContaining("purged before 2027-01-05");
    books.daily("[4]");
    nextDay();
    books.daily(
        "[{'user_id': 1, 'reference': 'paid'}, {'user_id': 2, 'reference': 'unpaid'}, 3, 5]");
    assertThat(books.sent).containsExactly("3");
    assertThat(books.out("user", "5")).contains("On hold", "in court");
  }

  @Test
  void aChargeThatMayHaveCrossedMidnightIsKept() {
    books.clock.set("2027-01-04T23:59:50Z");
    BatchRef list = books.store(MONDAY, true, "[1]");
    books.decide(list, books.doubt(list), Decision.COLLECTED, null);
    books.clock.set("2027-01-05T09:00:00Z");

    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("Purged 0 entries", "Kept: 1 older list");

    books.daily("[1]");
    assertThat(books.sent).containsExactly("1");
  }

  @Test
  void aContradictedListIsKept() {
    BatchRef list = books.store(MONDAY, true, "[1]");
    Attempt attempt = books.doubt(list);
    books.decide(list, attempt, Decision.CANCEL, null);
    books.ledger().change(tx -> tx.update("UPDATE batch SET contradicted = ?", attempt.id()));
    nextDay();

    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("Purged 0 entries", "Kept: 1 older list");
  }

  @ParameterizedTest
  @EnumSource
  void aRefusalOrADryRunChangesNothing(Database database) throws IOException {
    use(database);
    books.daily("[1]");
    nextDay();
    books.doubt(books.store(TUESDAY, true, "[2]"));
    nextDay();
    String before = everything();

    Site.Ran future = books.site.winnow("purge", "--before", "2027-01-07");
    Site.Ran open = books.site.winnow("purge", "--before", "2027-01-06");

    assertThat(List.of(future.code(), open.code())).containsOnly(2);
    assertThat(future.err()).contains("is still to come");
    assertThat(open.err()).contains("of 2027-01-05 has open entries");
    assertThat(books.out("purge", "--before", TUESDAY, "--dry-run"))
        .contains("Would purge 1 entry of 1 list");
    assertThat(everything().equals(before)).isTrue();
  }

  @Test
  void theNextPurgeFinishesOneThatDiedAndTakesEventsDeliveredSince() throws IOException {
    subscribe();
    books.daily("[{'user_id': '" + gone(1) + "', 'reference': 'r'}]");
    nextDay();
    books
        .ledger()
        .change(
            tx ->
                tx.update(
                    "CREATE TRIGGER die BEFORE DELETE ON entry BEGIN SELECT RAISE(ABORT, 'disk failed'); END"));
    assertThat(books.site.winnow("purge", "--before", TUESDAY).code()).isEqualTo(1);
    books.ledger().change(tx -> tx.update("DROP TRIGGER die"));

    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("Purged 1 entry", "Kept: 1 undelivered event");
    deliverAll();
    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("Purged 0 entries", "1 delivered event");
    assertThat(everything().contains(GONE)).isFalse();
  }
}
