package winnow.ledger.again;

import static org.assertj.core.api.Assertions.assertThat;
import static winnow.ledger.again.RecollectChoice.Pick.SKIPPED;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.entry.AmountUnit;
import winnow.entry.Entry;
import winnow.ledger.debt.DebtCase;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.operator.Holds;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

/** A recollect must not send a debt that was paid, or guess at its amount. */
class RecollectChoiceTest extends DebtCase {
  private static final String HELD = "skipped: on hold, by ops";
  private static final LocalDate FRIDAY = MONDAY.plusDays(4);

  private void skipForAHold(int user, String... lists) {
    new Holds(ledger()).hold(UserId.of(user), OPS);
    for (String entry : lists) {
      assertEnds(list(entry), HELD);
    }
    new Holds(ledger()).release(List.of(UserId.of(user)), OPS);
  }

  @Test
  void aLaterDueDateDoesNotSendADebtWhoseChargeWasPurged() {
    call(list("1"), SUCCESS);
    clock.advance(DAY);
    assertEnds(list("1"), "skipped: already collected by w1");
    purgeBefore(TUESDAY);

    assertThat(leftOut(new RecollectChoice(MONDAY, SKIPPED, TUESDAY)))
        .containsExactly(Obstacle.PURGED);
  }

  @Test
  void aWaitingCopyIsNotSentOnceItsDebtsChargeMayBePurged() {
    skipForAHold(1, "1");
    BatchRef copy = recollect(new RecollectChoice(MONDAY, SKIPPED, FRIDAY));
    call(list("1"), SUCCESS);
    clock.advance(DAY.multipliedBy(4));
    purgeBefore(TUESDAY);

    assertEnds(copy, "skipped: " + Obstacle.PURGED.reason());
    assertThat(shortfalls()).containsExactly("2027-01-08 other_debt 1");
  }

  @Test
  void twinsWithNoReferenceAndTwoAmountsAreBothInvalid() {
    skipForAHold(2, "2=100", "2=10");

    assertThat(outcomes(recollect(ofMonday(SKIPPED))))
        .hasSize(2)
        .allMatch(outcome -> outcome.startsWith("invalid") && outcome.contains("another amount"));
  }

  @Test
  void anotherAmountUnitDoesNotChangeWhatIsCharged() {
    amountUnit = AmountUnit.MINOR;
    skipForAHold(1, "1:a=1999");
    closeLedger();
    amountUnit = AmountUnit.MAJOR;

    assertThat(leftOut(ofMonday(SKIPPED))).containsExactly(Obstacle.OTHER_UNIT);
  }

  @Test
  void aReferenceIsSentOnceWithTheAmountOfItsNewestListing() {
    skipForAHold(1, "1:a=100", "1:a=50");
    new Holds(ledger()).hold(UserId.of(1), OPS);
    clock.advance(DAY);
    assertEnds(list(TUESDAY, "1:a=10"), HELD);
    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);

    assertThat(claim(recollect(ofMonday(SKIPPED))).entries())
        .singleElement()
        .extracting(Entry::amount)
        .hasToString("EUR 10.00");
  }

  @Test
  void aReferenceThatWasChargedWithAnotherAmountIsPaid() {
    skipForAHold(1, "1:a=10");
    call(list("1:a=20"), SUCCESS);

    assertThat(leftOut(ofMonday(SKIPPED))).containsExactly(Obstacle.PAID);
  }
}
