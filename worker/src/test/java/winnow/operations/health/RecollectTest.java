package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.intake.ListStore;
import winnow.operations.Recollecting;
import winnow.testing.Database;

class RecollectTest extends HealthCase {
  private static final String WEDNESDAY = "2027-01-06";
  private static final String THURSDAY = "2027-01-07";

  /** Monday's list is charged on Tuesday, so Tuesday's entry for that user is skipped. */
  private void skipTuesday(String entries) {
    nextDay();
    books.send(books.store(MONDAY, true, "[1]"));
    books.daily(entries);
  }

  @Test
  void aLaterDateNeverResendsADayThatWasOnlyRunTwice() {
    books.daily("[1, 2]");
    books.daily("[1, 2]");

    assertThat(books.out("recollect", "--date", MONDAY, "--as", TUESDAY))
        .contains("nothing to send again", "2 entries: the debt has been collected");
  }

  @Test
  void aDebtThatWasSkippedTwiceIsSentOnce() {
    skipTuesday("[1]");
    books.daily("[1]");
    nextDay();

    recollect(TUESDAY, WEDNESDAY);

    assertThat(books.sent).hasSize(2);
    assertThat(found()).isEmpty();
    assertThat(recollecting(TUESDAY, RecollectChoice.Pick.SKIPPED, THURSDAY).isEmpty()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void twoRecollectsThatRaceChargeOnce(Database database) {
    use(database);
    skipTuesday("[1]");
    ListStore lists = new ListStore(books.ledger(), books.site.config().entryRules());
    Recollecting first = recollecting(TUESDAY, RecollectChoice.Pick.SKIPPED, WEDNESDAY);
    Recollecting second = recollecting(TUESDAY, RecollectChoice.Pick.SKIPPED, THURSDAY);
    lists.prepare(first.header(), first.elements());

    lists.prepare(second.header(), second.elements());

    for (Recollecting each : List.of(first, second)) {
      nextDay();
      books.send(lists.start(each.header().runId(), each.header().workflowId()).batch());
    }

    assertThat(books.sent).hasSize(2);
    assertThat(books.report(THURSDAY).path("skipped").intValue()).isEqualTo(1);
    assertThat(found()).isEmpty();
  }

  @Test
  void twoDebtsOfOneUserGoOneAtATime() {
    skipTuesday("[{'user_id': 1, 'amount': 20}]");
    books.daily("[{'user_id': 1, 'amount': 30}]");
    nextDay();
    assertThat(recollecting(TUESDAY, RecollectChoice.Pick.SKIPPED, WEDNESDAY).summary())
        .contains("Taking 1 entry", "recollect again");

    recollect(TUESDAY, WEDNESDAY);
    assertThat(found()).containsExactly("shortfall " + TUESDAY);
    nextDay();
    recollect(TUESDAY, THURSDAY);

    assertThat(books.sent).hasSize(3);
    assertThat(found()).isEmpty();
  }

  @Test
  void rejectedAndCancelledEntriesAreSentOnlyWhenAskedFor() {
    books.rejects.put("1", "no funds");
    books.daily("[{'user_id': 1, 'mandate': 'M-1'}, 2]");
    cancel(books.store(MONDAY, false, "[3]"));
    books.rejects.clear();
    books.sent.clear();
    assertThat(recollecting(MONDAY, RecollectChoice.Pick.SKIPPED, null).isEmpty()).isTrue();
    assertThat(books.out("recollect", "--date", MONDAY, "--outcome", "rejected", "--dry-run"))
        .contains("Would send 1 entry", "\"mandate\":\"M-1\"");

    books.send(storeRecollect(MONDAY, RecollectChoice.Pick.REJECTED, null));
    books.send(storeRecollect(MONDAY, RecollectChoice.Pick.CANCELLED, null));

    assertThat(books.sent).containsExactly("1", "3");
  }

  @Test
  void aReturnedDebtIsSentAgainOnlyWhenAskedForAndOnceForEachReturn() {
    String debt = "[{'user_id': 1, 'amount': 10, 'currency': 'EUR'}]";
    books.daily(debt);
    books.bankSays("{'user_id': 1, 'amount': '10', 'currency': 'EUR', 'status': 'returned'}");
    books.daily(debt);
    assertThat(found()).isEmpty();
    assertThat(recollecting(MONDAY, RecollectChoice.Pick.SKIPPED, null).isEmpty()).isTrue();

    books.send(storeRecollect(MONDAY, RecollectChoice.Pick.RETURNED, null));

    assertThat(books.sent).hasSize(2);
    assertThat(recollecting(MONDAY, RecollectChoice.Pick.RETURNED, TUESDAY).isEmpty()).isTrue();
  }

  @Test
  void mistakesAreRefused() {
    skipTuesday("[1]");

    assertThat(
            Stream.of(
                "recollect",
                "recollect --date 2026-01-05",
                "recollect --date 2027-01-05 --as 2027-01-05",
                "recollect --date 2027-01-05 --outcome collected"))
        .allSatisfy(
            command -> assertThat(books.site.winnow(command.split(" ", -1)).code()).isEqualTo(2));
  }
}
