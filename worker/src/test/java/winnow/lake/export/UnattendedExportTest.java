package winnow.lake.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.lake.store.Store;
import winnow.lake.table.ParquetFile;
import winnow.provider.Attempt;
import winnow.testing.Books;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.testing.Duck;
import winnow.testing.Minio;
import winnow.testing.Site;
import winnow.testing.WatchedStore;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/** What a pass, and a purge, do to the ledger's tables in the lake. */
class UnattendedExportTest extends BooksCase {
  private Path lake() {
    return books.site.folder.resolve("lake");
  }

  /** The folders that a pass writes. */
  @CanIgnoreReturnValue
  private List<String> pass(Books market) {
    LedgerExport export =
        new LedgerExport(
            market.ledger(), Store.at(lake().toString()), market.site.config().taskQueue());
    return LedgerExport.dates(market.ledger()).stream()
        .flatMap(date -> export.update(date).stream())
        .map(LedgerExport.Written::folder)
        .toList();
  }

  private List<String> outcomes(String columns) {
    return Duck.rows(lake().resolve("outcomes"), "SELECT " + columns + " FROM $table ORDER BY ALL");
  }

  private JsonNode manifest() throws IOException {
    return Json.read(Files.readString(lake().resolve("outcomes/dt=" + MONDAY + "/_manifest.json")));
  }

  @ParameterizedTest
  @EnumSource
  void aDateIsExportedWheneverItHasChangedAndOnlyThen(Database database) {
    use(database);
    String monday = "outcomes/dt=" + MONDAY;
    BatchRef list = books.store(MONDAY, true, "[{'user_id': 1, 'reference': 'a', 'amount': 5}]");
    assertThat(pass(books)).containsExactly(monday, "decisions/dt=" + MONDAY);
    assertThat(pass(books)).isEmpty();

    Attempt attempt = books.doubt(list);
    assertThat(pass(books)).containsExactly(monday);
    assertThat(outcomes("outcome")).containsExactly("in_doubt");
    books.decide(list, attempt, Decision.COLLECTED, "they say so");
    assertThat(pass(books)).hasSize(2);

    books.clock.advance(Duration.ofDays(60));
    assertThat(pass(books)).isEmpty();
    for (String status : List.of("settled", "returned")) {
      String debit = outcomes("debit_id").get(0);
      books.out(
          "reconcile",
          books
              .site
              .write(status + ".csv", "debit_id,status,code\n" + debit + "," + status + ",AM04\n")
              .toString());
      assertThat(pass(books)).contains(monday);
      assertThat(outcomes("outcome, bank")).containsExactly("collected " + status);
    }
    assertThat(outcomes("return_code, try_number")).containsExactly("AM04 1");
  }

  @Test
  void marketsShareALakeAndARenamedQueueDoublesNothing(@TempDir Path elsewhere) throws IOException {
    books.site.set("task_queue", "sg");
    books.daily("[1, 2]");
    try (Books other = new Books(elsewhere)) {
      other.site.set("task_queue", "uk");
      other.clock.advance(Duration.ofSeconds(1));
      BatchRef list = other.store(MONDAY, true, "[1]");
      pass(books);
      pass(other);
      assertThat(manifest().path("complete").asBoolean()).isFalse();

      other.send(list);
      other.site.set("task_queue", "gb");
      pass(other);
    }

    assertThat(pass(books)).isEmpty();
    assertThat(outcomes("task_queue, user_id")).containsExactly("gb 1", "sg 1", "sg 2");
    assertThat(
            Stream.of("rows", "collected", "complete").map(manifest()::path).map(JsonNode::asText))
        .containsExactly("3", "3", "true");
  }

  @Test
  void anOlderReadingNeverReplacesANewerOne() throws IOException {
    BatchRef list = books.store(MONDAY, true, "[1]");
    AtomicBoolean overtaken = new AtomicBoolean();
    Store slow =
        new WatchedStore(
            Store.at(lake().toString()),
            step -> {
              if (step.matches("before outcomes.*parquet") && !overtaken.getAndSet(true)) {
                books.send(list);
                pass(books);
              }
            });

    var unused =
        new LedgerExport(books.ledger(), slow, books.site.taskQueue)
            .update(LocalDate.parse(MONDAY));

    assertThat(outcomes("outcome")).containsExactly("collected");
    assertThat(manifest().path("collected").asInt()).isEqualTo(1);
  }

  @Test
  void aPurgeDeletesItsOutcomesFromTheLakeAndNoPassBringsThemBack() {
    books.site.set("lake.url", "lake");
    books.daily("[1]");
    books.out("hold", "1", "--note", "asked us to");
    books.out("release", "1");
    nextDay();
    books.daily("[2]");
    pass(books);

    assertThat(books.out("purge", "--before", TUESDAY, "--dry-run")).contains("Would delete");
    assertThat(outcomes("user_id")).containsExactly("1", "2");
    assertThat(books.out("purge", "--before", TUESDAY))
        .contains("outcomes of 1 date", "topics in the lake are not touched");

    assertThat(Duck.rows(lake().resolve("decisions"), "SELECT count(user_key) FROM $table"))
        .containsExactly("0");
    assertThat(lake().resolve("outcomes").toFile().list()).containsExactly("dt=" + TUESDAY);
    pass(books);
    assertThat(outcomes("user_id")).containsExactly("2");
  }

  @Test
  void aPurgeThatCannotReachTheLakeSaysSoAndThePassFinishesIt() {
    books.site.set("lake.url", "winnow.yaml/not-a-folder");
    books.daily("[1]");
    pass(books);
    nextDay();

    Site.Ran purge = books.site.winnow("purge", "--before", TUESDAY);
    pass(books);

    assertThat(purge.code()).isEqualTo(3);
    assertThat(purge.out()).contains("It still has the purged outcomes");
    assertThat(lake().resolve("outcomes")).isEmptyDirectory();
  }

  @Test
  void exportTakesAnS3Url() {
    String url = Minio.newLocation();
    books.daily("[1, 2]");

    books.out("export", "--out", url);
    books.out("export", "--out", url + "/");

    try (Store store = Store.at(url)) {
      assertThat(
              ParquetFile.sizeOf(store, "outcomes/dt=" + MONDAY + "/part-0.parquet")
                  .orElseThrow()
                  .rows())
          .isEqualTo(2);
      assertThat(store.read("schema.sql").orElseThrow().text())
          .contains("LOCATION '" + url + "/outcomes/'");
    }
    assertThat(books.site.winnow("export", "--out", "gs://bucket/x").code()).isEqualTo(2);
  }
}
