package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.archive.ArchiveLog;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;

class ArchiveChecksTest extends BooksCase {
  private void pass(Source... sources) {
    new ArchiveLog(books.ledger()).record(List.of(sources), books.clock.instant(), true);
  }

  private List<String> problems() {
    HealthReport report = new Health(books.site.config(), books.ledger()).checkLedger();
    return report.of(ProblemKind.ARCHIVE).stream().map(Problem::text).toList();
  }

  @ParameterizedTest
  @EnumSource
  void aFailureIsAProblemPastTwiceEveryAndEndsWithAGoodPass(Database database) {
    use(database);
    books.site.set("lake.url", "lake");
    pass(Source.done("a", 1, 1), Source.done("b", 1, 1), Source.done("deleted", 1, 1));
    books.clock.advance(Duration.ofHours(2));
    pass(Source.failed("a", "It is down."), Source.failed("b", "It is down."));
    assertThat(problems()).isEmpty();

    books.clock.advance(Duration.ofSeconds(1));
    assertThat(problems()).singleElement().asString().contains("for a and 1 other", "It is down.");

    pass(Source.done("a", 1, 1), Source.done("b", 1, 1));
    assertThat(problems()).isEmpty();
    assertThat(new ArchiveLog(books.ledger()).sources()).hasSize(2);
    books.clock.advance(Duration.ofHours(3));
    assertThat(problems()).singleElement().asString().startsWith("No pass");
  }

  @Test
  void aLossStaysUntilTheDayOnWhichItWasFoundIsAcknowledged() {
    books.site.set("lake.url", "lake");
    Source lossy = new Source("a", 0, 0, 0, null, List.of(new Loss(0, "Offsets are gone.")));
    Loss loss = lossy.losses().get(0);
    books.out("ack", "--date", MONDAY, "--note", "before it was shown");
    assertThat(ArchiveChecks.isAcknowledged(loss, books.ledger(), books.site.config())).isFalse();
    books.clock.advance(Duration.ofSeconds(1));
    pass(lossy);
    nextDay();
    pass(lossy);
    books.out("ack", "--date", TUESDAY, "--note", "another day");
    assertThat(problems()).singleElement().asString().startsWith("Offsets are gone.");

    assertThat(ArchiveChecks.isAcknowledged(loss, books.ledger(), books.site.config())).isFalse();

    books.out("ack", "--date", MONDAY, "--note", "seen");
    assertThat(ArchiveChecks.isAcknowledged(loss, books.ledger(), books.site.config())).isTrue();
    pass(lossy);

    assertThat(problems()).isEmpty();
  }
}
