package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.RetryPolicy;
import winnow.ledger.operator.Holds;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BankSums;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.statements.StatementLine;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.advice.Remedy;

/** What a settlement or a return does, whenever it comes. */
class BankFactsTest extends BankCase {
  private List<BankSums.Sum> sums() {
    return ledger().read(tx -> BankSums.where(tx, "collection_date = ?", MONDAY));
  }

  @Test
  void aReturnOutranksASettlementInEitherOrderAndTheSumsOutliveAPurge() {
    BatchRef list = list("1:a=10, 2:b=20, 3:c=40, 4:d=80");
    call(list, SUCCESS);

    reconcile(
        settled("'reference': 'a'"), returned("'reference': 'b'"), settled("'reference': 'c'"));
    reconcile(returned("'reference': 'a'"), settled("'reference': 'b'"));

    assertThat(bank(list)).containsExactly("returned AM04", "returned AM04", "settled", "-");
    assertThat(events(EventType.ENTRIES_RETURNED)).isEqualTo(2);
    assertThat(events(EventType.ENTRIES_SETTLED)).isEqualTo(1);
    clock.advance(DAY);
    purgeBefore(TUESDAY);
    assertThat(sums())
        .containsExactly(
            new BankSums.Sum("EUR", BankState.SETTLED, 1, new BigDecimal("40.00")),
            new BankSums.Sum("EUR", BankState.RETURNED, 2, new BigDecimal("30.00")));
    long facts = ledger().read(tx -> tx.count("SELECT COUNT(*) FROM bank_fact"));
    assertThat(facts).isZero();
  }

  @Test
  void aLineForAnOpenCallIsAppliedWhenTheCallEnds() {
    BatchRef list = list("1:a, 2:b");
    Attempt call = claim(list);

    assertThat(reconcile(returned(call), settled("'reference': 'b'")))
        .isEqualTo("1 settled, 1 returned");
    assertThat(bank(list)).containsExactly("-", "-");

    recordReply(list, call, SUCCESS);
    assertThat(bank(list)).containsExactly("returned AM04", "settled");
    assertEnds(list, "collected", "collected");
  }

  @Test
  void theReturnOfADebitThatWasNotChargedChangesNothing() {
    BatchRef list = list("1:a, 2:b");
    Attempt refused = call(list, rejecting("b", "XX"));
    call(list.afterRound(1), SUCCESS);

    assertThat(reconcile(returned(refused))).isEqualTo("nothing");
    assertThat(bank(list)).containsExactly("-", "-");
  }

  @Test
  void aSettlementOfADebitOnRecordAsNotChargedCollectsItAndContradicts() {
    BatchRef list = list("1:a");
    Attempt call = call(list, rejecting("a", "XX"));

    assertThat(reconcile(settled(call))).isEqualTo("1 settled");

    assertParked(list, Cause.CONTRADICTED, "The bank settled");
    assertThat(decide(call, Decision.RECHECK).taken()).isTrue();
    reconcile(settled(call), settled(call));
    assertEnds(list, "collected");
    assertThat(bank(list)).containsExactly("settled");
    assertEnds(list(TUESDAY.minusDays(1), "1:a"), "skipped: already collected by w1");
  }

  @Test
  void aKeptSettlementContradictsAnyReplyThatSaysNotCharged() {
    int user = 0;
    for (Reply reply : List.of(BUSY, UNAUTHORIZED, CLOSED, rejecting("b", "XX"))) {
      BatchRef list = list(++user + ":a" + user + ", 9:b");
      Attempt call = claim(list);
      reconcile(settled(call));

      recordReply(list, call, reply);

      assertParked(list, Cause.CONTRADICTED, "The bank settled");
      assertThat(outcomes(list).get(0)).isEqualTo("collected");
    }
  }

  @Test
  void aSettlementByReferenceShowsNoCharge() {
    BatchRef list = list("1:a");
    Attempt call = claim(list);
    reconcile(settled("'reference': 'a'"));

    recordReply(list, call, rejecting("a", "XX"));

    assertEnds(list, "rejected: XX");
  }

  @Test
  void aDoubtWithASettledDebitCanOnlyBeDecidedAsCollected() {
    BatchRef list = list("1:a, 2:b");
    Attempt call = abandon(list);
    reconcile(settled(call));

    assertThat(new OpenBatches(ledger()).open().get(0).advice(true).remedies())
        .extracting(Remedy::when)
        .containsExactly("To see who was in the call, and the reply", "If it charged the call");
    for (Decision decision : List.of(Decision.RETRY, Decision.CANCEL)) {
      assertThat(decide(call, decision).message()).contains("the bank has settled");
    }
    assertThat(decide(call, Decision.COLLECTED).taken()).isTrue();
    assertThat(bank(list)).containsExactly("settled", "-");
  }

  @Test
  void aReturnThatMeansTheAccountIsGoneAlwaysHoldsTheUser() {
    call(list("1:a, 2:b"), SUCCESS);
    reconcile(returned("'reference': 'a', 'code': null"), returned("'reference': 'b'"));
    StatementLine closed = returned("'reference': 'a', 'code': 'ac04'");
    reconcile(closed);

    BatchRef next = list("1:c, 2:d");
    call(next, SUCCESS);
    assertEnds(next, "skipped: on hold, by Winnow, after ac04", "collected");

    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);
    reconcile(as(StatementLine.Kind.REJECTED, closed));
    assertThat(sent(claim(list("1:c")))).containsExactly("1:c");
  }

  @Test
  void holdOnHoldsAfterARejectionOrAReturn() {
    retries = new RetryPolicy(Set.of(), List.of(), DAY, Set.of("Account Closed", "B"));
    call(list("1:a"), rejecting("a", "account closed"));
    call(list("2:b"), rejecting("b", "account closed for now"));
    call(list("3:c"), SUCCESS);
    reconcile(returned("'reference': 'c', 'code': 'B'"));

    assertThat(sent(claim(list("1:x, 2:y, 3:z")))).containsExactly("2:y");
  }

  @Test
  void aSettlementOfAnEarlierCallEndsARefusedOneAndCountsBesideADoubt() {
    BatchRef refused = list("1:a");
    Attempt first = call(refused, BUSY);
    BatchRef inDoubt = list("2:b, 3:c");
    Attempt second = call(inDoubt, rejecting("b", "XX"));
    pass(5);
    call(refused, UNAUTHORIZED);
    call(inDoubt.afterRound(1), UNCLEAR);
    reconcile(settled(first), settled(second));

    assertThat(decide(first, Decision.RECHECK).taken()).isTrue();
    assertEnds(refused, "collected");
    assertThat(outcomes(inDoubt)).containsExactly("collected", "in_doubt");
    assertThat(
            ledger()
                .<Long>read(tx -> tx.count("SELECT COUNT(*) FROM attempt WHERE state = 'refused'")))
        .isZero();
  }

  @Test
  void aReturnCodeThatComesLaterCanPlanARetry() {
    retries = new RetryPolicy(Set.of("am04"), List.of(DAY), DAY.multipliedBy(4), Set.of());
    BatchRef list = list("1:a");
    Attempt call = call(list, SUCCESS);
    reconcile(returned("'code': '', 'debit_id': '" + debit(call, 0) + "'"));
    assertThat(bank(list)).containsExactly("returned");
    reconcile(returned(call));

    assertThat(entries(list).get(0).retryOn()).isEqualTo(TUESDAY);
  }

  @Test
  void aSettlementOfAnEarlierCallDoesNotEndTheCallInFlight() {
    BatchRef list = list("1:a, 2:b");
    Attempt first = call(list, rejecting("b", "XX"));
    Attempt second = claim(list.afterRound(1));

    reconcile(settled("'debit_id': '" + debit(first, 1) + "'"));

    assertThat(outcomes(list)).containsExactly("in_doubt", "collected");
    assertWaits(list("1"), "is in a call");
    recordReply(list, second, SUCCESS);
    assertThat(outcomes(list)).containsExactly("collected", "collected");
  }
}
