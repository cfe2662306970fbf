package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.operator.Approvals;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.retention.Purge;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** What counts as the same debt, beyond the plain cases of {@link NeverTwiceTest}. */
class SameDebtTest extends LedgerCase {
  private void restartWithHoliday(LocalDate holiday) {
    closeLedger();
    holidays = Set.of(holiday);
  }

  private List<String> riskySkips() {
    return ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT cause AS kind FROM shortfall WHERE cause <> 'invalid' ORDER BY list_id, position",
                    row -> row.text("kind")));
  }

  @Test
  void aDateThatIsRunAgainAfterItBecameAHolidayChargesOnlyTheRest() {
    call(daily(MONDAY, "1"), SUCCESS);
    restartWithHoliday(MONDAY);
    BatchRef again = daily(MONDAY, "1, 2");
    clock.set("2027-01-05T10:00:00Z");

    assertThat(sent(call(again, SUCCESS))).containsExactly("2");
    assertThat(sent(claim(daily(TUESDAY, "1")))).containsExactly("1");
    assertThat(riskySkips()).isEmpty();
  }

  @Test
  void soDoesOneWhoseUserWasChargedOnTheWeekendsList() {
    call(daily(MONDAY.minusDays(2), "1"), SUCCESS);
    assertThat(step(daily(MONDAY, "1"))).isInstanceOf(Step.Done.class);
    restartWithHoliday(MONDAY);
    clock.set("2027-01-05T10:00:00Z");

    assertThat(step(daily(MONDAY, "1"))).isInstanceOf(Step.Done.class);
  }

  @Test
  void aListThatWaitedForAHolidayIsSkippedIfTheHolidayWasTakenBack() {
    restartWithHoliday(MONDAY);
    BatchRef waiting = list("1");
    restartWithHoliday(MONDAY.plusYears(1));
    call(list("1"), SUCCESS);
    clock.set("2027-01-05T10:00:00Z");

    assertEnds(waiting, "skipped: already collected by w2");
  }

  @Test
  void aPurgedDueDateIsRefusedWhateverTheCalendarNowMakesOfIt() {
    call(list("1"), SUCCESS);
    restartWithHoliday(MONDAY);
    BatchRef open = list("1");
    clock.set("2027-01-05T10:00:00Z");
    assertThatThrownBy(() -> new Purge(ledger(), TUESDAY).run(OPS))
        .hasMessageContaining("has open entries");
    assertEnds(open, "skipped: already collected by w1");
    new Purge(ledger(), TUESDAY).run(OPS);

    assertThatThrownBy(() -> list("1"))
        .hasMessageContaining("due on 2027-01-04, and the ledger was purged");
  }

  @Test
  void aDueDateOver400DaysAheadIsRefused() {
    assertThat(list(MONDAY.plusDays(400), "1").size()).isOne();
    assertThatThrownBy(() -> list(MONDAY.plusDays(401), "1"))
        .hasMessageContaining("over 400 days ahead");
  }

  @Test
  void aReferenceIsTheSameWithSpacesAroundItOrInAnotherUnicodeForm() {
    String entries =
        "{\"user_id\": 1, \"reference\": \"%s\"}, {\"user_id\": 2, \"reference\": \"%s\"}";
    call(list(entries.formatted("\\tinv-1\u00a0 ", "Ma\u0308rz")), SUCCESS);

    assertEnds(
        list(entries.formatted("inv-1", "M\u00e4rz")),
        "skipped: already collected by w1",
        "skipped: already collected by w1");
  }

  @Test
  void aReferenceThatWasRejectedOrCancelledIsFreeForAnotherUser() {
    BatchRef wrongUser = list("1:a, 2:b");
    call(wrongUser, naming("1"));
    assertEnds(list("3:b"), "invalid: " + ListSorter.OTHER_USER);
    new Cancellations(ledger()).cancel(wrongUser, "");

    assertThat(sent(claim(list("3:a, 4:b")))).containsExactly("3:a", "4:b");
  }

  @Test
  void twinsOfOneListThatDifferInAmountAreBothInvalid() {
    BatchRef batch =
        list(
            "1:a=19.90, 1:a=1200, 2=5, 2:b=6, 2:c=5, 3:d=1, 4:d=2, 5:e=7, 5:e=7.00, 6:f=1, 6:g=2, 7:h=3, 7:h=0");

    assertThat(sent(claim(batch))).containsExactly("2:c", "5:e", "6:f", "6:g");
    assertThat(outcomes(batch))
        .filteredOn(line -> line.contains("has another amount or currency"))
        .hasSize(7);
  }

  @Test
  void twoListsWithDifferentAmountsForOneDebtBothWaitUntilOneIsCancelled() {
    batchSize = 1;
    BatchRef wrong = list("1:a=1990, 2:b=500");
    BatchRef right = list(TUESDAY.minusDays(4), "1:a=19.90");

    assertParked(wrong.batch(2), Cause.REVIEW, "This list and w2");
    assertParked(right, Cause.REVIEW, "user 1 with the reference a");
    assertThat(events(EventType.ATTENTION_NEEDED)).isOne();
    assertThat(sent(claim(list("3:c=1")))).containsExactly("3:c");
    assertThat(new Approvals(ledger()).approve("w2", new Approval("ops", null, List.of())).taken())
        .isFalse();
    new Cancellations(ledger()).cancel(wrong, "");
    assertThat(claim(right).request().utf8()).contains("19.90");
  }

  @Test
  void approvingWithoutTheWrongTwinFreesBothLists() {
    BatchRef first = list("1=1990, 2=5");
    BatchRef second = list("1=19.90, 2=5.00");

    assertThat(
            new Approvals(ledger())
                .approve("w1", new Approval("ops", null, List.of("1")))
                .message())
        .isEqualTo("Approved, without 1 entry.");
    assertThat(sent(call(first, SUCCESS))).containsExactly("2");
    assertThat(sent(claim(second))).containsExactly("1");
  }

  @Test
  void bareEntriesOfTwoDueDatesAreNoTwinsToHold() {
    BatchRef monday = list("1=10");
    list(TUESDAY, "1=20");

    assertThat(sent(claim(monday))).containsExactly("1");
  }

  @Test
  void aTwinThatWasInACallHoldsBothListsOnceThatCallHasChargedNobody() {
    BatchRef wrong = list("1:a=1990, 2:b=1");
    Attempt attempt = claim(wrong);
    BatchRef right = list("1:a=19.90");
    assertWaits(right, "in a call of w1");
    recordReply(wrong, attempt, naming("2"));

    assertParked(wrong.afterRound(1), Cause.REVIEW, "different amounts");
    assertParked(right, Cause.REVIEW, "different amounts");
  }

  @Test
  void aSkipIsNotedIfItMayHaveCostMoney() {
    call(list("1:a=10, 2=10, 3=10"), SUCCESS);
    call(list("4:d=10"), UNCLEAR);
    step(list("1:a=10.0, 2=10"));
    assertThat(riskySkips()).isEmpty();

    step(list("1:a=20, 3:c=10, 4:d=10"));
    assertThat(riskySkips()).containsExactly("other_amount", "other_debt", "unconfirmed");
  }

  @Test
  void aRecheckThatShowsASecondChargeIsAContradiction() {
    BatchRef first = list("1, 2");
    Attempt refused = call(first, reply(200, "{'status': 'Error', 'done': true}"));
    call(list("1"), SUCCESS);
    shapes.putAll(Map.of("accepted", ".done", "refused", "false"));

    assertThat(decide(refused, Decision.RECHECK).taken()).isTrue();
    assertParked(first, Cause.CONTRADICTED, "1 entry of it went out again meanwhile, as in w2");
    assertThat(outcomes(first)).containsOnly("collected");
  }

  @Test
  void aRecheckIsNoContradictionIfTheOtherChargeWasForALaterDate() {
    BatchRef first = list("1");
    Attempt refused = call(first, reply(200, "{'status': 'Error', 'done': true}"));
    clock.set("2027-01-05T10:00:00Z");
    call(list(TUESDAY, "1"), SUCCESS);
    shapes.putAll(Map.of("accepted", ".done", "refused", "false"));
    decide(refused, Decision.RECHECK);

    assertEnds(first, "collected");
  }

  @Test
  void withLeadDaysAListGoesEarlyAndItsChargeCountsOnItsValueDate() {
    leadDays = 2;
    shapes.put("request", "{on: $value_date, items: .}");
    LocalDate wednesday = MONDAY.plusDays(2);

    assertWaits(list(wednesday.plusDays(1), "1"), "its sending day is 2027-01-05");
    assertThat(call(list(MONDAY, "2"), SUCCESS).request().utf8()).contains("\"on\":\"2027-01-06\"");
    assertEnds(list(wednesday, "2"), "skipped: already collected by w2");
  }

  @Test
  void aPurgedReferenceWithAnotherAmountIsAShortfall() {
    call(list("1:a=10, 2:b=10"), SUCCESS);
    clock.set("2027-01-05T10:00:00Z");
    new Purge(ledger(), TUESDAY).run(OPS);
    step(list(TUESDAY, "1:a=10"));
    assertThat(riskySkips()).isEmpty();

    step(list(TUESDAY, "2:b=20"));
    assertThat(riskySkips()).containsExactly("other_amount");
  }

  @Test
  void aChargeOfAnotherDateMayBeAnotherDebt() {
    call(list("1=10"), SUCCESS);
    step(list(MONDAY.minusDays(1), "1=10"));
    assertThat(riskySkips()).as("Sunday is collected on Monday").isEmpty();

    step(list(MONDAY.minusDays(3), "1=10"));
    assertThat(riskySkips()).containsExactly("other_debt");
  }

  @Test
  void amountsThatAreObjectsAreComparedAsTheyCame() {
    String entry = "{\"user_id\": 1, \"amount\": {\"value\": %d}}";

    assertThat(outcomes(list(entry.formatted(1) + "," + entry.formatted(2))))
        .allMatch(outcome -> outcome.startsWith("invalid"));
  }
}
