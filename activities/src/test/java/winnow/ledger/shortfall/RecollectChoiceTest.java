package winnow.ledger.shortfall;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.entry.AmountUnit;
import winnow.ledger.bank.BankCase;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Holds;
import winnow.ledger.shortfall.RecollectChoice.Pick;
import winnow.ledger.shortfall.RecollectChoice.Result;
import winnow.ledger.store.ListKind;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** A recollect must not send a debt that was paid, or guess at its amount. */
class RecollectChoiceTest extends BankCase {
  private static final String HELD = "skipped: on hold, by ops";
  private static final LocalDate FRIDAY = MONDAY.plusDays(4);

  private BatchRef recollect(Pick pick, LocalDate as) {
    LocalDate due = as == null ? MONDAY : as;
    RecollectChoice choice = new RecollectChoice(MONDAY, pick, as);
    return new ListStore(ledger(), rules())
        .store(
            ListHeader.ofCommand("again", ListKind.RECOLLECT, due, due, "ops"),
            () -> copy -> choice.forEach(ledger(), copy))
        .batch();
  }

  private Map<Result, Long> results(Pick pick, LocalDate as) {
    return new RecollectChoice(MONDAY, pick, as).forEach(ledger(), (element, lineage) -> {});
  }

  private void skipForAHold(int user, String... lists) {
    new Holds(ledger()).hold(UserId.of(user), OPS);
    for (String entry : lists) {
      assertEnds(list(entry), HELD);
    }
    new Holds(ledger()).release(UserId.of(user), OPS);
  }

  @Test
  void aLaterDueDateDoesNotSendADebtWhoseChargeWasPurged() {
    call(list("1"), SUCCESS);
    clock.advance(DAY);
    assertEnds(list("1"), "skipped: already collected by w1");
    purgeBefore(TUESDAY);

    assertThat(results(Pick.SKIPPED, TUESDAY)).containsOnlyKeys(Result.PURGED);
  }

  @Test
  void aWaitingCopyIsNotSentOnceItsDebtsChargeMayBePurged() {
    skipForAHold(1, "1");
    BatchRef copy = recollect(Pick.SKIPPED, FRIDAY);
    call(list("1"), SUCCESS);
    clock.advance(DAY.multipliedBy(4));
    purgeBefore(TUESDAY);

    assertThat(step(copy)).isInstanceOf(Step.Done.class);
    assertThat(outcomes(copy)).singleElement().asString().startsWith("skipped").contains("purged");
    assertThat(ledger().read(tx -> Shortfalls.on(tx, FRIDAY)).skipped()).isEqualTo(1);
  }

  @Test
  void twinsWithTwoAmountsAreBothInvalid() {
    skipForAHold(1, "1:a=100", "1:a=10");
    skipForAHold(2, "2=100", "2=10");

    assertThat(outcomes(recollect(Pick.SKIPPED, null)))
        .hasSize(4)
        .allMatch(outcome -> outcome.startsWith("invalid") && outcome.contains("another amount"));
  }

  @Test
  void anotherAmountUnitDoesNotChangeWhatIsCharged() {
    amountUnit = AmountUnit.MINOR;
    skipForAHold(1, "1:a=1999");
    closeLedger();
    amountUnit = AmountUnit.MAJOR;

    assertThat(results(Pick.SKIPPED, null)).containsOnlyKeys(Result.OTHER_UNIT);
  }

  @Test
  void anAmountThatALaterListChangedIsNotSent() {
    skipForAHold(1, "1:a=100");
    new Holds(ledger()).hold(UserId.of(1), OPS);
    clock.advance(DAY);
    assertEnds(list(TUESDAY, "1:a=10"), HELD);

    assertThat(results(Pick.SKIPPED, null)).containsOnlyKeys(Result.OTHER_AMOUNT);
    assertThat(
            new RecollectChoice(TUESDAY, Pick.SKIPPED, null)
                .forEach(ledger(), (element, lineage) -> {}))
        .containsOnlyKeys(Result.TAKEN);
  }

  @Test
  void theChargeOfAReferenceWithAnotherAmountIsNotTakenForTheDebt() {
    skipForAHold(1, "1:a=10");
    call(list("1:a=20"), SUCCESS);

    assertThat(results(Pick.SKIPPED, null)).containsOnlyKeys(Result.OTHER_AMOUNT);
  }
}
