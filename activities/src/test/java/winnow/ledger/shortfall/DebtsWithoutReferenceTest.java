package winnow.ledger.shortfall;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.ledger.bank.BankCase;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Holds;
import winnow.ledger.shortfall.RecollectChoice.Pick;
import winnow.ledger.shortfall.RecollectChoice.Result;
import winnow.ledger.store.ListKind;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** With no reference, only its date, its fields and its copies tell which debt an entry is. */
class DebtsWithoutReferenceTest extends BankCase {
  private static final String HELD = "skipped: on hold, by ops";

  private int recollects;

  private ListHeader header(LocalDate due) {
    return ListHeader.ofCommand("again" + ++recollects, ListKind.RECOLLECT, due, due, "ops");
  }

  private Elements skipped(LocalDate as) {
    return copy -> new RecollectChoice(MONDAY, Pick.SKIPPED, as).forEach(ledger(), copy);
  }

  private BatchRef recollect(LocalDate as) {
    return new ListStore(ledger(), rules())
        .store(header(as == null ? MONDAY : as), () -> skipped(as))
        .batch();
  }

  private Map<Result, Long> results() {
    return new RecollectChoice(MONDAY, Pick.SKIPPED, null).forEach(ledger(), (json, lineage) -> {});
  }

  private BatchRef skipForAHold(String entry) {
    new Holds(ledger()).hold(UserId.of(1), OPS);
    BatchRef list = list(entry);
    assertEnds(list, HELD);
    new Holds(ledger()).release(UserId.of(1), OPS);
    return list;
  }

  private long owed(LocalDate date) {
    return ledger().read(tx -> Shortfalls.on(tx, date)).skipped();
  }

  @Test
  void aDebtIsLeftOutOnceItsCopyIsWrittenOpenRejectedOrCollected() {
    skipForAHold("1=10");
    ListHeader draft = header(MONDAY);
    ListStore lists = new ListStore(ledger(), rules());
    lists.prepare(draft, skipped(null));
    assertThat(results()).containsOnlyKeys(Result.OPEN);
    pass(3601);
    assertThat(results()).as("a draft expires").containsOnlyKeys(Result.TAKEN);

    BatchRef copy = lists.start(draft.runId(), draft.workflowId()).batch();
    assertThat(results()).containsOnlyKeys(Result.OPEN);
    call(copy, reply(200, "{'status': 'Error', 'errors': [{'user_id': 1}]}"));
    assertThat(results()).containsOnlyKeys(Result.FAILED_AGAIN);
    call(list("1=10"), SUCCESS);
    assertThat(results()).containsOnlyKeys(Result.COLLECTED);
  }

  @Test
  void theChargeOfAnotherAmountIsAnotherDebt() {
    skipForAHold("1=10");

    call(list("1=20"), SUCCESS);

    assertThat(results()).containsOnlyKeys(Result.TAKEN);
  }

  @Test
  void aCopyForALaterDateIsSkippedOnceItsDebtIsCollected() {
    skipForAHold("1=10");
    BatchRef copy = recollect(TUESDAY);
    call(list("1=10"), SUCCESS);
    clock.advance(DAY);

    assertEnds(copy, "skipped: already collected by w2");
    assertThat(owed(TUESDAY)).isZero();
  }

  @Test
  void aCopyIsNotTheDebtOfTheDateThatItWasMovedTo() {
    skipForAHold("1=10");
    BatchRef copy = recollect(TUESDAY);
    clock.advance(DAY);
    call(copy, SUCCESS);

    assertThat(step(list(TUESDAY, "1=10"))).isInstanceOf(Step.Done.class);
    assertThat(owed(TUESDAY)).isOne();
  }

  @Test
  void anEntryThatIsSkippedForItsOwnCopyIsNoShortfall() {
    skipForAHold("1=10");
    call(recollect(null), SUCCESS);

    assertThat(step(list("1=10"))).isInstanceOf(Step.Done.class);
    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM risky_skip"))).isZero();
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
    assertThat(results()).containsOnlyKeys(Result.COLLECTED);

    step(list("1"));
    assertThat(results()).containsOnlyKeys(Result.TOO_MANY_WITHOUT_REFERENCE);
  }

  @Test
  void aCopyOfASkippedEntryCountsAChargeThatWasReturned() {
    BatchRef skipped = skipForAHold("1=10");
    reconcile(returned(call(list("1=10"), SUCCESS)));
    clock.advance(DAY);

    assertEnds(copyOf(skipped, ListKind.RECOLLECT), "skipped: already collected by w2");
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
    BatchRef copy = recollect(TUESDAY);
    call(list("1=20"), SUCCESS);
    clock.advance(DAY);

    assertThat(sent(claim(copy))).containsExactly("1");
  }
}
