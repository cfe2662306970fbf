package winnow.ledger.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.ledger.ReviewLimits;
import winnow.ledger.bank.BankCase;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.store.Act;
import winnow.provider.Attempt;
import winnow.workflows.Approval;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class ActsOnRecordTest extends BankCase {
  @Test
  void eachActThatMovesMoneyIsOnRecordWithItsNote() {
    review = new ReviewLimits(BigDecimal.ZERO, Map.of(), Map.of(), 0, true, false);
    BatchRef list = list("1:a");
    new Approvals(ledger()).approve(list.list(), new Approval("ann", "checked", List.of()));
    new Approvals(ledger()).approve(list.list(), new Approval("dan", "agreed", List.of()));
    Attempt call = abandon(list);
    decide(call, Decision.COLLECTED);
    new Imports(ledger(), rules()).record(feed("2:b"), MONDAY, new Act("bob", "cut-over"));
    reconcile(returned("'reference': 'x'"), returned("'reference': 'y'"));
    new UnmatchedReturns(ledger()).ignore(1, new Act("cat", "not ours"));
    new UnmatchedReturns(ledger()).match(2, debit(call, 0), OPS);

    assertThat(
            ledger()
                .<List<String>>read(
                    tx ->
                        tx.list(
                            "SELECT acted_by || ': ' || action || ', ' || COALESCE(note, '') AS text FROM act ORDER BY id",
                            row -> row.text("text"))))
        .satisfiesExactly(
            act -> assertThat(act).startsWith("ann: approve").endsWith("checked"),
            act -> assertThat(act).startsWith("dan: approve").endsWith("agreed"),
            act -> assertThat(act).startsWith("ops: resolve collected"),
            act -> assertThat(act).isEqualTo("bob: import, cut-over"),
            act -> assertThat(act).isEqualTo("cat: match, bank line 1 is ignored: not ours"),
            act -> assertThat(act).startsWith("ops: match").endsWith(debit(call, 0)));
  }

  @Test
  void aHoldOrAReleaseIsOnRecordOnlyIfItChangedSomething() {
    Holds holds = new Holds(ledger());

    assertThat(List.of(holds.hold(UserId.of(1), OPS), holds.hold(UserId.of(1), OPS)))
        .containsExactly(true, false);
    assertThat(
            List.of(
                holds.release(List.of(UserId.of(1)), OPS).users() > 0,
                holds.release(List.of(UserId.of(1)), OPS).users() > 0))
        .containsExactly(true, false);
    new Adoption(ledger()).adopt(OPS);
    assertThat(
            ledger()
                .<List<String>>read(
                    tx -> tx.list("SELECT action FROM act ORDER BY id", row -> row.text("action"))))
        .containsExactly("hold", "release", "adopt-ledger");
  }

  @Test
  void aCancelNamesItsOpenBatchesAndIsOnRecordOnce() {
    Cancellations cancellations = new Cancellations(ledger());
    abandon(list("1"));
    BatchRef second = list("2");

    assertThat(cancellations.cancel("w1", OPS)).containsExactly("w1");
    assertThat(cancellations.cancel("w1", OPS)).as("its doubt stays open").containsExactly("w1");
    assertThat(cancellations.cancel(second, OPS)).containsExactly("w2");

    assertThat(
            ledger()
                .<List<String>>read(
                    tx ->
                        tx.list(
                            "SELECT workflow_id FROM act WHERE action = 'cancel' ORDER BY id",
                            row -> row.text("workflow_id"))))
        .containsExactly("w1", "w2");
  }
}
