package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import winnow.entry.AmountUnit;
import winnow.ledger.bank.BankCase;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.ShortfallCause;
import winnow.provider.Attempt;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

/** What the ledger stored of an entry's amount is compared with what is about to be sent. */
class StoredAmountsTest extends BankCase {
  @Test
  void aListThatWasStoredUnderAnotherAmountUnitIsRefused() {
    BatchRef batch = list("1:a=1999");
    closeLedger();
    amountUnit = AmountUnit.MINOR;

    assertParked(batch, Cause.REFUSED, "amount_unit");
    assertThat(outcomes(batch)).containsExactly("pending");
  }

  @Test
  void aPurgedReferenceWithAnotherAmountIsAShortfall() {
    call(list("1:a=10, 2:b=10"), SUCCESS);
    clock.advance(DAY);
    purgeBefore(TUESDAY);

    assertEnds(
        list(TUESDAY, "1:a=10.00, 2:b=500"),
        "skipped: already collected by w1",
        "skipped: already collected by w1");
    assertThat(ledger().read(tx -> Shortfalls.on(tx, TUESDAY)).count(ShortfallCause.OTHER_AMOUNT))
        .isEqualTo(1);
  }

  @Test
  void aDoubtThatTheBankSettledByReferenceIsNotSentAgain() {
    BatchRef batch = list("1:a=10, 2:b=10");
    Attempt lost = abandon(batch);
    assertThat(reconcile(settled("'reference': 'a', 'amount': 10"))).isEqualTo("1 settled");

    assertThat(decide(lost, Decision.RETRY).message()).contains("the bank has settled");
    assertThat(decide(lost, Decision.CANCEL).taken()).isFalse();
    assertThat(decide(lost, Decision.RETRY, "a").taken()).isTrue();
    assertThat(sent(claim(batch.afterRound(1)))).containsExactly("2:b");
  }

  @Test
  void aCancelledDoubtThatTheBankSettledByReferenceCanStillBeEnded() {
    BatchRef batch = list("1:a=10, 2:b=10");
    Attempt lost = abandon(batch);
    reconcile(settled("'reference': 'a', 'amount': 10"));
    new Cancellations(ledger()).cancel("w1", OPS);

    assertThat(decide(lost, Decision.RETRY, "a").message()).startsWith("Cancelled: 1 entry");
    assertEnds(batch, "rejected: not charged, says ops", "cancelled: cancelled by ops");
  }
}
