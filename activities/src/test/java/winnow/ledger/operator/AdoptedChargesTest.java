package winnow.ledger.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.bank.BankCase;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.control.Brake;
import winnow.ledger.store.BatchRow;
import winnow.provider.Attempt;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;

/** A charge that a person records for a batch that adopt-ledger put in doubt. */
class AdoptedChargesTest extends BankCase {
  private String adoptAndDecideCollected(BatchRef batch) {
    new Adoption(ledger()).adopt(OPS);
    String attempt = assertParked(batch, Cause.IN_DOUBT, "adopted").call().attempt();
    Resolution collected = new Resolution(Decision.COLLECTED, attempt, "ops", null, List.of());
    assertThat(new Decisions(ledger(), protocol()).decide(batch, collected).taken()).isTrue();
    new Brake(ledger()).resume(OPS);
    return attempt;
  }

  @Test
  void itCountsForItsDueDateThoughThatIsStillToCome() {
    leadDays = 2;
    LocalDate wednesday = MONDAY.plusDays(2);
    adoptAndDecideCollected(daily(wednesday, "1"));

    assertEnds(daily(wednesday, "1"), "skipped: already collected by " + collector());
  }

  @Test
  void itCountsOnTheDayThatALateCallTakesItsMoney() {
    leadDays = 2;
    BatchRef late = list(TUESDAY, "1");
    adoptAndDecideCollected(late);

    assertThat(entries(late).get(0).chargedOn()).isEqualTo(MONDAY.plusDays(2));
  }

  @Test
  void theReturnOfTheCallBeforeTheAdoptionWaitsForAPerson() {
    BatchRef batch = list("1:a=10");
    Attempt call = abandon(batch);
    String attempt = adoptAndDecideCollected(batch);

    assertUnmatched(returned(call), attempt + "/1");
    assertThat(new UnmatchedReturns(ledger()).match(1, attempt + "/1", OPS).taken()).isTrue();
    assertThat(bank(batch)).containsExactly("returned AM04");
  }

  private String collector() {
    return ledger().read(tx -> BatchRow.where(tx, "collected > 0")).get(0).workflowId();
  }

  @Test
  void aReturnThatWaitedForTheAdoptedCallWaitsForAPerson() {
    BatchRef batch = list("1:a=10");
    assertThat(reconcile(returned(abandon(batch)))).isEqualTo("1 returned");
    String attempt = adoptAndDecideCollected(batch);

    assertThat(waitingReturns()).isEqualTo(1);
    long number = ledger().read(tx -> WaitingLine.oldest(tx, 1)).get(0).number();
    assertThat(new UnmatchedReturns(ledger()).match(number, attempt + "/1", OPS).taken()).isTrue();
    assertThat(bank(batch)).containsExactly("returned AM04");
  }
}
