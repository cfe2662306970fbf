package winnow.ledger.shortfall;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.ledger.again.Choice;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.again.RecollectChoice.Pick;
import winnow.ledger.debt.DebtCase;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Holds;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** With no reference, only its date, its fields and its copies tell which debt an entry is. */
class DebtsWithoutReferenceTest extends DebtCase {
  private static final String HELD = "skipped: on hold, by ops";

  private BatchRef recollectAs(LocalDate as) {
    return recollect(new RecollectChoice(MONDAY, Pick.SKIPPED, as));
  }

  private Set<Obstacle> results() {
    return leftOut(ofMonday(Pick.SKIPPED));
  }

  private BatchRef skipForAHold(String entry) {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    BatchRef list = list(entry);
    assertEnds(list, HELD);
    new Holds(ledger()).release(List.of(UserId.of(1)), OPS);
    return list;
  }

  private long owed(LocalDate date) {
    return ledger().read(tx -> Shortfalls.on(tx, date)).count(ShortfallCause.OTHER_DEBT);
  }

  @Test
  void aDebtIsLeftOutOnceItsCopyIsOpenRejectedOrCollected() {
    skipForAHold("1=10");
    ListHeader draft = header(ofMonday(Pick.SKIPPED));
    ListStore lists = new ListStore(ledger(), rules());
    try (Choice choice = ofMonday(Pick.SKIPPED).choose(ledger(), null, false)) {
      lists.prepare(draft, choice);
    }
    assertThat(results()).as("a command that was interrupted can be run again at once").isEmpty();

    BatchRef copy = lists.start(draft.runId(), draft.workflowId()).batch();
    assertThat(results()).containsExactly(Obstacle.OPEN);
    call(copy, reply(200, "{'status': 'Error', 'errors': [{'user_id': 1}]}"));
    assertThat(results()).containsExactly(Obstacle.RECOLLECT_REJECTED);
    call(list("1=10"), SUCCESS);
    assertThat(results()).containsExactly(Obstacle.PAID);
  }

  @Test
  void theChargeOfAnotherAmountIsAnotherDebt() {
    skipForAHold("1=10");

    call(list("1=20"), SUCCESS);

    assertThat(results()).isEmpty();
  }

  @Test
  void aCopyForALaterDateIsSkippedOnceItsDebtIsCollected() {
    skipForAHold("1=10");
    BatchRef copy = recollectAs(TUESDAY);
    call(list("1=10"), SUCCESS);
    clock.advance(DAY);

    assertEnds(copy, "skipped: already collected by w2");
    assertThat(owed(TUESDAY)).isZero();
  }

  @Test
  void aCopyIsNotTheDebtOfTheDateThatItWasMovedTo() {
    skipForAHold("1=10");
    BatchRef copy = recollectAs(TUESDAY);
    clock.advance(DAY);
    call(copy, SUCCESS);

    assertThat(step(list(TUESDAY, "1=10"))).isInstanceOf(Step.Done.class);
    assertThat(owed(TUESDAY)).isOne();
  }

  @Test
  void anEntryThatIsSkippedForItsOwnCopyIsNoShortfall() {
    skipForAHold("1=10");
    call(recollectAs(null), SUCCESS);

    assertThat(step(list("1=10"))).isInstanceOf(Step.Done.class);
    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM shortfall"))).isZero();
  }

  @Test
  void aCopyIsScreenedFromItsFirstDateAndOnlyAReturnOfItsOwnLetsItGo() {
    BatchRef skipped = skipForAHold("1=10");
    BatchRef charged = list("1=20");
    call(charged, SUCCESS);
    clock.advance(DAY);

    assertEnds(copyOf(skipped, ListKind.RECOLLECT), "skipped: already collected by w2");
    assertEnds(copyOf(charged, ListKind.RECOLLECT), "skipped: already collected by w2");
  }

  @Test
  void aRepeatWithOtherFieldsIsAShortfall() {
    call(
        list("{\"user_id\": 1, \"for\": \"rent\"}, {\"user_id\": 1, \"for\": \"water\"}, 2, 2"),
        SUCCESS);
    assertThat(owed(MONDAY)).isOne();

    call(list("3=10, 3:c=10"), SUCCESS);
    assertThat(owed(MONDAY)).isEqualTo(2);
  }

  @Test
  void aUserWithOverAThousandEntriesIsLeftOut() {
    batchSize = 2000;
    call(list(String.join(",", Collections.nCopies(1000, "1"))), SUCCESS);
    assertThat(results()).containsExactly(Obstacle.PAID);

    step(list("1"));
    assertThat(results()).containsExactly(Obstacle.TOO_MANY);
  }

  @Test
  void aCopyOfASkippedEntryCountsAChargeThatWasReturned() {
    BatchRef skipped = skipForAHold("1=10");
    reconcile(returned(call(list("1=10"), SUCCESS)));
    clock.advance(DAY);

    assertEnds(copyOf(skipped, ListKind.RECOLLECT), "skipped: " + Obstacle.SENT_SINCE.reason());
  }

  @Test
  void copiesOfACopyAreOneDebtAfterTheFirstDateIsPurged() {
    BatchRef first = skipForAHold("1=10");
    clock.advance(DAY);
    BatchRef copy = copyOf(first, ListKind.RECOLLECT);
    new Cancellations(ledger()).cancel(copy, "");
    BatchRef again = copyOf(copy, ListKind.RECOLLECT);
    call(again, SUCCESS);
    purgeBefore(TUESDAY);

    assertEnds(copyOf(copy, ListKind.RECOLLECT), "skipped: already collected by copy2");
  }

  @Test
  void aCopyThatWasMovedIsSentAfterTheChargeOfAnotherDebt() {
    skipForAHold("1=10");
    BatchRef copy = recollectAs(TUESDAY);
    call(list("1=20"), SUCCESS);
    clock.advance(DAY);

    assertThat(sent(claim(copy))).containsExactly("1");
  }

  @Test
  void anInvalidEntryIsCorrectedByALaterOneThatHasAReference() {
    step(list("1=0"));
    assertThat(shortfalls()).containsExactly("2027-01-04 invalid 1");

    call(list("1:a=10"), SUCCESS);

    assertThat(shortfalls()).isEmpty();
  }
}
