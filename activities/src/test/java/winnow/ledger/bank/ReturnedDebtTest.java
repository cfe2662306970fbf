package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.operator.Imports;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** Promise 1 after a return: one more try for each return, and only by a retry or a recollect. */
class ReturnedDebtTest extends BankCase {
  private static final String RETURNED = "skipped: " + Obstacle.RETURNED.reason();

  @Test
  void everyOtherListSkipsAReturnedDebt() {
    BatchRef first = list("1:a=10, 2=10");
    Attempt call = call(first, SUCCESS);
    BatchRef skipped = list("1:a=10");
    assertEnds(skipped, "skipped: already collected by w1");
    reconcile(returned(call), returned("'user_id': 2, 'amount': 10"));

    assertEnds(daily(MONDAY, "1:a=10, 2=10"), RETURNED, RETURNED);
    assertEnds(copyOf(skipped, ListKind.RECOLLECT), RETURNED);
  }

  @Test
  void eachReturnIsFollowedByOneTry() {
    for (String entry : List.of("1:a", "2")) {
      BatchRef first = list(entry);
      reconcile(returned(call(first, SUCCESS)));
      BatchRef second = copyOf(first, ListKind.RECOLLECT);
      BatchRef twin = copyOf(first, ListKind.RECOLLECT);
      Attempt call = claim(second);
      assertWaits(twin, "in a call");
      recordReply(second, call, SUCCESS);
      reconcile(returned(call));

      assertEnds(twin, "skipped: it was already sent again after this failure");
      call(copyOf(second, ListKind.RECOLLECT), SUCCESS);
    }
  }

  @Test
  void aChargeThatWasNotReturnedStillCounts() {
    BatchRef monday = list("1");
    reconcile(returned(call(monday, SUCCESS)));
    clock.advance(DAY);
    call(list(TUESDAY, "1"), SUCCESS);

    assertEnds(copyOf(monday, ListKind.RECOLLECT), "skipped: already collected by w2");
  }

  @Test
  void anEntryThatTwoCallsChargedNeedsTwoReturns() {
    BatchRef list = list("1:a");
    Attempt lost = abandon(list);
    decide(lost, Decision.RETRY);
    reconcile(returned(call(list, SUCCESS)), settled(lost));
    assertParked(list, Cause.CONTRADICTED, "twice");

    assertEnds(copyOf(list, ListKind.RECOLLECT), "skipped: already collected by w1");
    reconcile(returned(lost));
    assertThat(sent(claim(copyOf(list, ListKind.RECOLLECT)))).containsExactly("1:a");
  }

  @Test
  void anImportClosesAReturnedDebt() {
    BatchRef first = list("1:a");
    reconcile(returned(call(first, SUCCESS)));
    BatchRef again = copyOf(first, ListKind.RECOLLECT);

    assertThat(new Imports(ledger(), rules()).record(feed("1:a"), MONDAY, OPS).imported())
        .isEqualTo(1);

    assertThat(step(again)).isInstanceOf(Step.Done.class);
    assertThat(outcomes(again).get(0)).startsWith("skipped: already collected by import");
  }

  @Test
  void aPurgedChargeCountsUnlessItWasReturned() {
    BatchRef first = list("1:a");
    reconcile(returned(call(first, SUCCESS)));
    BatchRef other = list("2:b");
    call(other, SUCCESS);
    clock.advance(DAY);
    BatchRef second = copyOf(first, ListKind.RECOLLECT);
    reconcile(returned(call(second, SUCCESS)));
    BatchRef retryOfPaid = copyOf(other, ListKind.RETRY);
    purgeBefore(TUESDAY);

    assertEnds(retryOfPaid, "skipped: already collected by w2");
    assertEnds(list(TUESDAY, "1:a"), RETURNED);
    assertThat(sent(claim(copyOf(second, ListKind.RECOLLECT)))).containsExactly("1:a");
  }

  @Test
  void aPurgeKeepsATryForAsLongAsTheEntryThatItFollows() {
    leadDays = 2;
    List<BatchRef> firsts = new ArrayList<>();
    for (String entry : List.of("1:a", "2")) {
      BatchRef first = list(MONDAY.plusDays(2), entry);
      reconcile(returned(call(first, SUCCESS)));
      call(
          copyOf(first, ListKind.RECOLLECT),
          reply(200, "{'status': 'Error', 'errors': [{'index': 0}]}"));
      firsts.add(first);
    }
    clock.advance(DAY);
    purgeBefore(TUESDAY);

    for (BatchRef first : firsts) {
      assertEnds(
          copyOf(first, ListKind.RECOLLECT),
          "skipped: it was already sent again after this failure");
    }
    clock.advance(DAY.multipliedBy(2));
    purgeBefore(MONDAY.plusDays(3));
    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM entry"))).isZero();
  }
}
