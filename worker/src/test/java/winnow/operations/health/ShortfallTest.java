package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.Act;
import winnow.provider.Attempt;
import winnow.testing.Database;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class ShortfallTest extends HealthCase {
  private static final String WEDNESDAY = "2027-01-06";

  @ParameterizedTest
  @EnumSource
  void aDayOfInvalidEntriesIsNotCompleteUntilAPersonHasSeenIt(Database database) {
    use(database);
    books.daily("[{'customer': 1}, {'customer': 2}]");
    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains("Invalid: 2 entries");
    assertThat(completeness(MONDAY)).isEqualTo("not complete, it has a shortfall");
    assertThat(books.report(MONDAY).path("on_time").booleanValue()).isFalse();
    assertThat(books.site.winnow("status").code()).isEqualTo(3);
    assertThat(books.site.winnow("ack", "--date", MONDAY).code()).as("with no note").isEqualTo(2);
    assertThat(ack(TUESDAY)).contains("had no problem");

    assertThat(ack(MONDAY)).contains("shortfall");

    assertThat(found()).isEmpty();
    assertThat(completeness(MONDAY)).isEqualTo("complete, on time");
    books.daily("[null]");
    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains("Invalid: 1 entry");
  }

  @Test
  void aDayWhoseEntriesWereAllCancelledIsNotComplete() {
    cancel(books.store(MONDAY, true, "[1, 2]"));
    assertThat(completeness(MONDAY)).isEqualTo("not complete, its entries were cancelled");

    books.daily("[1, 2]");

    assertThat(completeness(MONDAY)).isEqualTo("complete, on time");
  }

  @Test
  void skipsThatCostNoMoneyAreNoShortfall() {
    books.rejects.put("1", "closed");
    books.out("hold", "4");
    String list = "[1, 2, '2', {'user_id': 3, 'reference': 'a', 'amount': 5}, 4]";
    books.daily(list);
    books.daily(list);
    nextDay();
    books.daily("[{'user_id': 3, 'reference': 'a', 'amount': '5.00', 'name': 'Al'}]");

    assertThat(found()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void usersSkippedForYesterdaysDoubtAreFollowedUp(Database database) {
    use(database);
    BatchRef monday = books.store(MONDAY, true, "[1]");
    Attempt doubt = books.doubt(monday);
    nextDay();
    books.daily("[1, 2]");
    books.decide(monday, doubt, Decision.CANCEL, null);
    assertThat(found()).containsExactly("shortfall " + TUESDAY);
    assertThat(problems().get(0).command()).isEqualTo("winnow recollect --date " + TUESDAY);

    BatchRef given = storeRecollect(TUESDAY, RecollectChoice.Pick.SKIPPED, null);
    assertThat(found()).as("while it is on its way").isEmpty();
    cancel(given);
    assertThat(found()).containsExactly("shortfall " + TUESDAY);
    recollect(TUESDAY, null);

    assertThat(books.sent).containsExactly("1", "2", "1");
    assertThat(found()).isEmpty();
  }

  @Test
  void theSameDebtSkippedForADoubtIsOwedOnlyIfThatChargedNobody() {
    String list = "[{'user_id': 1, 'reference': 'a'}]";
    BatchRef first = books.store(MONDAY, false, list);
    Attempt doubt = books.doubt(first);
    books.daily(list);
    assertThat(found()).containsExactly("in_doubt " + MONDAY);
    assertThat(ack(MONDAY)).contains("remain: in_doubt");

    books.decide(first, doubt, Decision.CANCEL, null);
    assertThat(found()).containsExactly("shortfall " + MONDAY);

    nextDay();
    books.daily("[{'user_id': 1, 'reference': 'a', 'name': 'Al'}]");
    assertThat(found()).as("once it has been collected").isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aCatchUpOfThreeAmountsCollectsEachOnce(Database database) {
    use(database);
    books.clock.set("2027-01-06T09:00:00Z");
    books.send(books.store(MONDAY, true, "[{'user_id': 1, 'amount': 10}]"));
    books.send(books.store(TUESDAY, true, "[{'user_id': 1, 'amount': 20}]"));
    books.daily("[{'user_id': 1, 'amount': 30}]");
    assertThat(found()).containsExactly("shortfall " + WEDNESDAY, "shortfall " + TUESDAY);
    assertThat(problems().get(0).text()).contains("--as");
    recollect(TUESDAY, null);
    assertThat(books.sent).as("under its own date it is skipped again").hasSize(1);
    assertThat(found()).contains("shortfall " + TUESDAY);

    nextDay();
    recollect(TUESDAY, "2027-01-07");
    nextDay();
    recollect(WEDNESDAY, "2027-01-08");

    assertThat(books.sent).hasSize(3);
    assertThat(found()).isEmpty();
    assertThat(recollecting(TUESDAY, RecollectChoice.Pick.SKIPPED, "2027-01-11").isEmpty())
        .isTrue();
  }

  @Test
  void aDebtMovedToALaterDateIsNotTakenForThatDatesOwn() {
    nextDay();
    books.send(books.store(MONDAY, true, "[1]"));
    books.daily("[1]");
    nextDay();
    recollect(TUESDAY, WEDNESDAY);

    books.daily("[1]");

    assertThat(books.sent).hasSize(2);
    assertThat(found()).containsExactly("shortfall " + WEDNESDAY);
  }

  @Test
  void aListUnderHalfTheUsualIsAShortfallOnceSevenDatesHaveOne() {
    for (int day = 0; day < 6; day++) {
      books.daily("[1, 2, 3, 4, 5, 6]");
      nextDay();
    }
    books.daily("[1, 2, 3, 4]");
    nextDay();
    books.daily("[1, 2]");
    assertThat(found()).as("exactly half").isEmpty();
    nextDay();

    books.daily("[]");
    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains("has 0 entries, and the smallest of the last 35 days had 2");

    books.daily("[1, 2, 3]");
    assertThat(found()).isEmpty();
  }

  @Test
  void aPurgeDoesNotEndAShortfallThatNobodyHasSeen() {
    nextDay();
    books.send(books.store(MONDAY, true, "[1]"));
    books.daily("[1]");
    nextDay();

    new Purge(books.ledger(), LocalDate.parse(WEDNESDAY)).run(new Act("ops", null));

    assertThat(found()).containsExactly("shortfall " + TUESDAY);
    ack(TUESDAY);
    assertThat(found()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSourceThatGivesEverybodyOneIdIsAShortfallThatNoRecollectSends(Database database) {
    use(database);
    books.daily(
        IntStream.range(0, 3000)
            .mapToObj(invoice -> "{'user_id': 0, 'invoice': " + invoice + "}")
            .toList()
            .toString());

    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains("2,999 entries");
    assertThat(books.out("recollect", "--date", MONDAY, "--as", TUESDAY))
        .contains("nothing to send again", "2,999 entries: the user has over 1,000");
  }

  @Test
  void oneOwedSkipIsFoundBehindManyThatWereCollected() {
    IntFunction<String> debts =
        count ->
            IntStream.rangeClosed(1001, 1000 + count)
                .mapToObj(user -> "{'user_id': " + user + ", 'reference': 'r" + user + "'}")
                .toList()
                .toString();
    books.send(
        books.store(MONDAY, false, IntStream.rangeClosed(1001, 1450).boxed().toList().toString()));
    books.daily(debts.apply(450));
    assertThat(problems().get(0).text()).contains("450 entries");
    nextDay();

    books.daily(debts.apply(449).replace("}", ", 'name': 'x'}"));

    assertThat(problems())
        .singleElement()
        .extracting(Problem::text)
        .asString()
        .contains(": 1 entry.");
  }
}
