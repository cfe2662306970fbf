package winnow.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.lake.store.Content;
import winnow.lake.store.Store;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.db.Ledger;
import winnow.operations.health.Health;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;
import winnow.source.SourceException;
import winnow.testing.BooksCase;
import winnow.testing.Minio;
import winnow.workflows.Reconciliation;
import winnow.workflows.format.Json;

/** The bank's files are taken unattended, from a folder and from a real S3 server. */
class InboxTest extends BooksCase {
  @TempDir Path files;
  private String location;

  /** Files have the real time, so the ledger's clock is set to a little after that. */
  private void collect(boolean onS3, int debts) {
    location = onS3 ? Minio.newLocation() : files.toString();
    books.site.set("statements.inbox", location).set("calendar.weekend", List.of());
    books.clock.advance(Duration.between(books.clock.instant(), Instant.now()));
    books.daily(
        IntStream.range(0, debts)
            .mapToObj(at -> "{'user_id': %d, 'reference': 'r%1$d'}".formatted(at))
            .collect(joining(",", "[", "]")));
  }

  private void put(String name, String text) {
    try (Store store = Store.at(location)) {
      assertThat(store.write(name, Content.of(text), store.version(name).orElse(null))).isTrue();
    }
  }

  private static String settling(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(at -> "r" + at + ",settled\n")
        .collect(joining("", "reference,status\n", ""));
  }

  private Inbox inbox() {
    return books.site.config().bank().inbox().orElseThrow();
  }

  private Reconciliation passLater() {
    books.clock.advance(Duration.ofMinutes(10));
    return inbox().take(books.ledger());
  }

  private long settled() {
    return books.ledger().read(tx -> tx.count("SELECT COUNT(*) FROM entry WHERE bank = 'settled'"));
  }

  private List<Problem> problems() {
    return new Health(books.site.config(), books.ledger()).checkLedger().of(ProblemKind.STATEMENT);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachFileIsTakenOnceAndAgainIfItChangesAndABadOneStopsNoOther(boolean onS3) {
    collect(onS3, 5);
    put("a.csv", "reference,status,amount\nr0,settled,DE89370400440532013000\n");
    put("b.csv", settling(1, 2));
    put(".partial", settling(3, 4));
    put("archive/c.csv", settling(4, 5));
    books.clock.advance(Duration.between(books.clock.instant(), Instant.now()));
    assertThat(inbox().take(books.ledger())).isEqualTo(Reconciliation.NONE);

    assertThat(passLater().settled()).isOne();
    assertThat(passLater()).isEqualTo(Reconciliation.NONE);
    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains("a.csv was refused: line 2")
        .doesNotContain("DE89");
    assertThat(books.site.winnow("reconcile", "--fetch", "--dry-run").err()).contains("DE89");

    put("a.csv", settling(0, 1));
    put("b.csv", settling(1, 3));
    assertThat(passLater().settled()).isEqualTo(2);
    assertThat(problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoWorkersTakeAFileOnceBetweenThem(boolean onS3) {
    collect(onS3, 300);
    put("a.csv", settling(0, 300) + "unknown,returned\n");
    books.clock.advance(Duration.ofMinutes(10));

    try (Ledger other = books.site.config().openLedger()) {
      CompletableFuture<Reconciliation> second =
          CompletableFuture.supplyAsync(() -> inbox().take(other));
      assertThat(inbox().take(books.ledger()).plus(second.join()).settled()).isEqualTo(300);
    }

    assertThat(settled()).isEqualTo(300);
    assertThat(books.ledger().<Long>read(UnmatchedReturns::count)).isOne();
  }

  @Test
  void aFileThatAKillInterruptedIsFinishedByTheNextPass() throws IOException {
    collect(false, 3);
    put("a.csv", settling(0, 3));
    Reconciler dying =
        new Reconciler(
            books.ledger(),
            line -> {
              throw new IllegalStateException("killed");
            });
    try (StatementFiles opened = new StatementFiles(ZoneOffset.UTC);
        InputStream input = Files.newInputStream(files.resolve("a.csv"))) {
      assertThatThrownBy(() -> dying.take(opened.open("a.csv", input))).hasMessage("killed");
    }
    assertThat(settled()).isZero();

    var unused = passLater();

    assertThat(settled()).isEqualTo(3);
  }

  @Test
  void anOldFileIsLeftAloneAndAnAckEndsTheProblemOfOneThatIsNoStatement() throws IOException {
    collect(false, 1);
    put("old.csv", settling(0, 1));
    Files.setLastModifiedTime(
        files.resolve("old.csv"), FileTime.from(Instant.now().minus(Duration.ofDays(3))));
    put("letter.pdf", "%PDF-1.7");

    assertThat(passLater()).isEqualTo(Reconciliation.NONE);
    assertThat(books.out("ack", "--date", books.today(), "--note", "a letter"))
        .contains("statement");

    assertThat(List.of(passLater(), problems())).containsExactly(Reconciliation.NONE, List.of());
  }

  @Test
  void aFolderThatIsGoneIsAnOutageAndNoEmptyInbox() {
    collect(false, 1);
    books.site.set("statements.inbox", "not-mounted");

    assertThatThrownBy(this::passLater)
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("no such folder");
  }

  @Test
  void aMonthIsClosedFromAFolderOfFiles() throws IOException {
    books.daily("[{'user_id': 1, 'reference': '=a', 'amount': 10, 'currency': 'EUR'}]");
    Files.writeString(files.resolve("1.csv"), "reference,status,date\n=a,settled,2027-01-29\n");
    Files.writeString(
        files.resolve("2.csv"), "reference,status,date,code\n=a,returned,2027-02-01,AM04\n");

    assertThat(books.out("reconcile", files.toString())).contains("1 debit settled and 1 returned");

    assertThat(books.out("movements", "--from", "2027-01-01", "--to", "2027-01-31"))
        .contains("2027-01-29  EUR 10.00 (1 settled for 10.00, 0 returned for 0.00)")
        .doesNotContain("may lack");
    assertThat(
            books.out("movements", "--from", "2027-02-01", "--to", "2027-02-28", "--format", "csv"))
        .containsPattern("\n2027-02-01,returned,-10.00,EUR,'=a,1,W\\w{14},AM04,2027-01-04\r\n");
    assertThat(
            Json.read(
                    books.out(
                        "movements",
                        "--from",
                        "2027-01-01",
                        "--to",
                        "2027-02-28",
                        "--format",
                        "json"))
                .path("sums"))
        .hasToString("[{\"currency\":\"EUR\",\"amount\":\"0.00\"}]");
  }
}
