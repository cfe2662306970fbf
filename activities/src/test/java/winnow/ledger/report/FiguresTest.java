package winnow.ledger.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.bank.BankCase;
import winnow.provider.Attempt;
import winnow.workflows.activity.BatchRef;

class FiguresTest extends BankCase {
  private Figures figures(Selection.By by, LocalDate from, LocalDate to) {
    List<Figures> days = new ArrayList<>();
    ReportSnapshot.read(
        ledger(),
        new Selection(by, from, to),
        snapshot -> days.addAll(snapshot.figuresForPeople()));
    return Figures.total(from, days);
  }

  /** Collected, settled, returned, unconfirmed and recovered, each as entries and amount. */
  private static List<String> bank(Figures figures) {
    return figures.bank().stream()
        .map(
            totals ->
                Stream.of(
                        totals.collected(),
                        totals.settled(),
                        totals.returned(),
                        totals.unconfirmed(),
                        totals.recovered())
                    .map(part -> part.entries() + "=" + part.amount())
                    .collect(
                        joining(" ", totals.currency() + " ", " " + totals.returnRate() + "%")))
        .toList();
  }

  @Test
  void whatTheBankSaidAndWhatRetriesRecoveredOutliveAPurge() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY), DAY.multipliedBy(28), Set.of());
    call(list("1:a=10, 2:b=50, 3:c=7, 4:d"), SUCCESS);
    reconcile(
        settled("'reference': 'a'"), returned("'reference': 'b'"), settled("'reference': 'd'"));
    clock.advance(DAY);
    call(dueRetries().orElseThrow(), SUCCESS);
    List<String> expected =
        List.of(
            "EUR 4=117.00 1=10.00 1=50.00 2=57.00 1=50.00 25.00%",
            "null 1=0 1=0 0=0 0=0 0=0 0.00%");

    for (int purged = 0; purged < 2; purged++) {
      for (Selection.By by : Selection.By.values()) {
        assertThat(bank(figures(by, MONDAY, TUESDAY))).isEqualTo(expected);
      }
      clock.advance(DAY);
      purgeBefore(TUESDAY.plusDays(1));
    }
  }

  @Test
  void aBatchThatWasHeldUpCountsOnTheDayOfItsCharge() {
    call(list("1:a=10"), SUCCESS);
    BatchRef late = list("2:b=20, 3:c=30");
    call(late, rejecting("c", "no"));
    clock.advance(DAY);
    call(late.afterRound(1), SUCCESS);

    assertThat(figures(Selection.By.CHARGED_ON, MONDAY, MONDAY).amounts().summary())
        .isEqualTo("EUR 10.00 collected");
    Figures tuesday = figures(Selection.By.CHARGED_ON, TUESDAY, TUESDAY);
    assertThat(tuesday.amounts().summary()).isEqualTo("EUR 20.00 collected");
    assertThat(tuesday.totals().summary()).isEqualTo("1 entry: 1 collected.");
    assertThat(figures(Selection.By.COLLECTION_DATE, TUESDAY, TUESDAY).totals().total()).isZero();
  }

  @Test
  void aBatchThatWasChargedOnTwoDaysIsSplitBetweenThem() {
    BatchRef batch = list("1:a=10, 2:b=20");
    Attempt first = call(batch, rejecting("a", "no"));
    clock.advance(DAY);
    call(batch.afterRound(1), SUCCESS);
    reconcile(settled(first));

    assertThat(bank(figures(Selection.By.CHARGED_ON, MONDAY, MONDAY)))
        .containsExactly("EUR 1=10.00 1=10.00 0=0.00 0=0.00 0=0.00 0.00%");
    assertThat(figures(Selection.By.CHARGED_ON, TUESDAY, TUESDAY).amounts().summary())
        .isEqualTo("EUR 20.00 collected");
  }

  @Test
  void aCallInFlightIsPendingForPeople() {
    call(list("1=10"), UNCLEAR);
    claim(list("2=20"));
    list("3=30");

    Figures figures = figures(Selection.By.COLLECTION_DATE, MONDAY, MONDAY);
    assertThat(figures.totals().summary()).isEqualTo("3 entries: 2 pending, 1 in_doubt.");
    assertThat(figures.amounts().summary()).isEqualTo("EUR 50.00 pending, EUR 10.00 in_doubt");
  }
}
