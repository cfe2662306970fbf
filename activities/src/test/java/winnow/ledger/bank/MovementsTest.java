package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static winnow.ledger.bank.Camt.RETURN;
import static winnow.ledger.bank.Camt.entry;
import static winnow.ledger.bank.Camt.item;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.workflows.activity.BatchRef;

/** Money by its booking date, and the calls of which the bank has said nothing. */
class MovementsTest extends BankFileCase {
  private Set<Movements.Gap> gaps(LocalDate day) {
    return ledger().read(tx -> Movements.gaps(tx, day, day));
  }

  private List<LocalDate> unconfirmed() {
    return ledger().read(tx -> UnconfirmedCalls.find(tx, DAY)).stream()
        .map(UnconfirmedCalls.OfDate::date)
        .toList();
  }

  @Test
  void oneBookingIsOneRowHoweverManyFilesReportIt() {
    BatchRef list = list("1:a=10, 2:b=20");
    Attempt call = call(list, SUCCESS);
    take(statusReport("pain.008", "", status(debit(call, 1), "RJCT", "AM04")));
    reconcile(settled(call));
    assertThat(movements()).containsExactly("4 settled 10.00");

    String fee = "<Chrgs><TtlChrgsAndTaxAmt Ccy='EUR'>3.00</TtlChrgsAndTaxAmt></Chrgs>";
    take(
        Camt.file(
            entry(TUESDAY, "CRDT", "10.00", item("a")),
            entry(TUESDAY, "DBIT", "13.00", fee, item("a", RETURN)),
            entry(TUESDAY, "DBIT", "20.00", item("b", RETURN))));
    reconcile(returned("'reference': 'a', 'code': 'MS03', 'date': '2027-01-06'"));

    assertThat(movements())
        .containsExactly("4 settled 10.00", "5 returned -10.00", "5 returned -20.00");
    assertThat(entries(list))
        .extracting(entry -> entry.settledOn() + " " + entry.returnedOn())
        .containsExactly("2027-01-04 2027-01-05", "null 2027-01-05");
  }

  @Test
  void aDebitThatWasNotChargedMovesNoMoneyAndOneWithNoAmountHasItsLines() {
    othersCharged = true;
    Attempt call = call(list("1:a, 2:b"), rejecting("a", "AM04"));

    reconcile(returned(call), settled("'reference': 'b', 'amount': '7.50'"));

    assertThat(movements()).containsExactly("4 settled 7.50");
  }

  @Test
  void aDayMayLackLinesThatDidNotMatchOrWerePurged() {
    reconcile(
        settled(call(list("1:a=10"), SUCCESS)),
        returned("'reference': 'x', 'date': '2027-01-05'"),
        settled("'reference': 'y', 'date': '2027-01-06'"));
    assertThat(gaps(MONDAY)).isEmpty();
    assertThat(List.of(gaps(TUESDAY), gaps(MONDAY.plusDays(2))))
        .containsOnly(Set.of(Movements.Gap.UNMATCHED));

    assertThat(person().ignore(1, OPS).taken()).isTrue();
    clock.advance(DAY);
    purgeBefore(TUESDAY);

    assertThat(List.of(gaps(MONDAY), gaps(TUESDAY)))
        .containsExactly(Set.of(Movements.Gap.PURGED), Set.of());
  }

  @Test
  void aCallIsUnconfirmedOnlyFromTheFirstThatASettlementWasReadFor() {
    List<Attempt> calls = new ArrayList<>();
    for (int day = 0; day < 4; day++) {
      calls.add(call(list(MONDAY.plusDays(day), day + ":r" + day), SUCCESS));
      clock.advance(DAY.minusHours(1));
    }
    reconcile(returned(calls.get(0)));
    assertThat(unconfirmed()).isEmpty();

    reconcile(settled(calls.get(1)));
    assertThat(unconfirmed()).containsExactly(MONDAY.plusDays(2));
    reconcile(returned(calls.get(2)));
    clock.advance(DAY);
    assertThat(unconfirmed()).containsExactly(MONDAY.plusDays(3));
  }

  @Test
  void withLeadDaysTheWaitStartsOnTheValueDate() {
    leadDays = 2;
    reconcile(settled(call(list(MONDAY.plusDays(2), "1:a"), SUCCESS)));
    call(list(MONDAY.plusDays(2), "2:b"), SUCCESS);

    clock.advance(DAY.multipliedBy(2));
    assertThat(unconfirmed()).isEmpty();
    clock.advance(DAY);
    assertThat(unconfirmed()).hasSize(1);
  }
}
