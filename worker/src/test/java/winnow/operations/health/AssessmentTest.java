package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.query.RunOverviews;
import winnow.operator.OperatorPages;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.OperatorPage;

class AssessmentTest extends HealthCase {
  private HealthReport report() {
    return new Health(books.site.config(), books.ledger()).checkLedger();
  }

  private OperatorPage page() {
    return OperatorPages.of(report(), LocalDate.parse(MONDAY));
  }

  private static String returnOf(int user) {
    return "{'reference': 'inv-%d', 'status': 'returned', 'date': '2027-01-04'}".formatted(user);
  }

  private BatchRef collectTwenty() {
    BatchRef list =
        books.store(
            MONDAY,
            true,
            IntStream.rangeClosed(1, 20)
                .mapToObj(
                    user ->
                        "{'user_id': %d, 'reference': 'inv-%1$d', 'amount': 10.00, 'currency': 'EUR'}"
                            .formatted(user))
                .toList()
                .toString());
    books.send(list);
    return list;
  }

  @Test
  void aDateStandsOutOnceOverFivePercentOfItsDebitsHaveComeBack() {
    BatchRef list = collectTwenty();
    books.bankSays(returnOf(1));
    assertThat(report().assessment().level()).isEqualTo(Assessment.Level.CALM);

    books.bankSays(returnOf(2));

    assertThat(report().ok()).isTrue();
    assertThat(page().headline()).isEqualTo("1 date stands out.");
    assertThat(page().warnings())
        .containsExactly(
            "The bank returned 2 of the 20 entries collected for 2027-01-04. That is 10%, and the limit is 5%.");
    assertThat(page().days().get(0)).contains("20 collected (2 returned)", "(EUR 20.00 returned)");
    assertThat(new RunOverviews(books.ledger()).of(list).orElseThrow().summary())
        .isEqualTo(
            "20 entries: 20 collected. The bank has returned 2 of those collected, EUR 20.00.");
  }

  @Test
  void aDateThatWasAllCancelledStandsOutUntilItIsAcknowledged() {
    cancel(books.store(MONDAY, true, "[1, 2]"));
    assertThat(report().assessment().warnings())
        .singleElement()
        .asString()
        .contains("2027-01-04: 2 entries were cancelled");

    ack(MONDAY);

    assertThat(page().headline()).isEqualTo("Nothing needs attention.");
  }

  @Test
  void problemsThatAreNotListedAreCounted() {
    collectTwenty();

    books.bankSays(
        IntStream.rangeClosed(101, 131).mapToObj(AssessmentTest::returnOf).toArray(String[]::new));

    assertThat(page().headline()).isEqualTo("31 problems need attention.");
  }
}
