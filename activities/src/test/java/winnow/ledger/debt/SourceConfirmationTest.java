package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.entry.RefusedListException;
import winnow.ledger.again.Choice;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.DueRetries;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.control.Brake;
import winnow.ledger.operator.Holds;
import winnow.ledger.shortfall.Acks;
import winnow.provider.Attempt;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;

class SourceConfirmationTest extends DebtCase {
  private final List<LocalDate> asked = new ArrayList<>();
  private String listed = "";

  @BeforeEach
  void askASource() {
    retryAfterADay("AM04");
    source =
        new DatedSource(
            due -> {
              asked.add(due);
              if (listed == null) {
                throw new RefusedListException("the source is broken");
              }
              return feed(listed);
            },
            rules());
  }

  private void bounceAll(String entries) {
    Attempt call = call(daily(MONDAY, entries), SUCCESS);
    for (int at = 0; at < call.entries().size(); at++) {
      reconcile(returned("'debit_id': '" + debit(call, at) + "'"));
    }
    clock.advance(DAY);
  }

  @Test
  void onlyWhatIsStillListedIsSentWithWhatTheSourceGivesNow() {
    bounceAll(withMandate("old") + ", 2:paid=10, 3:credited=10, 4:raised=10");
    listed = withMandate("new") + ", 3:credited=0, 4:raised=12, 5:other=10";

    Attempt retry = claim(dueRetries().orElseThrow());

    assertThat(sent(retry)).containsExactly("1:a");
    assertThat(retry.request().utf8()).contains("new");
    assertThat(asked).containsExactly(MONDAY);
    assertThat(debt("paid").why()).isEqualTo("The source no longer lists it.");
    assertThat(debt("other").state()).isEqualTo(DebtState.UNKNOWN);
    assertThat(shortfalls())
        .containsExactly("2027-01-04 invalid_at_source 1", "2027-01-04 retry_changed 1");
  }

  @Test
  void anUnlistedRetryIsAskedAboutOnceADayAndEndsWithNoShortfall() {
    bounceAll("1:a=10, 2:b=10");
    listed = "2:b=10";
    call(dueRetries().orElseThrow(), SUCCESS);
    pass(3600);
    assertThat(dueRetries()).isEmpty();
    assertThat(asked).hasSize(1);
    clock.advance(DAY);
    assertThat(dueRetries()).isEmpty();
    assertThat(asked).hasSize(2);
    assertThat(debt("a").retryOn()).isNotNull();

    clock.advance(DAY.multipliedBy(28));

    assertThat(dueRetries()).isEmpty();
    assertThat(debt("a").retryOn()).isNull();
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aPersonsRunAsksAtOnceAndARelistedDebtIsSent() {
    bounceAll("1:a=10");
    assertThat(dueRetries()).isEmpty();
    assertThat(shortfalls()).containsExactly("2027-01-04 unlisted_returned 1");
    listed = "1:a=10";

    try (Choice due = new DueRetries(ledger(), source).choose(false, false)) {
      assertThat(due.taken()).isOne();
    }
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void withoutTheCheckAnUnlistedRetryIsSent() {
    bounceAll("1:a=10");
    assertThat(dueRetries()).isEmpty();

    source = null;

    assertThat(sent(call(dueRetries().orElseThrow(), SUCCESS))).containsExactly("1:a");
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aRetryThatWaitsIsSkippedOnceTheSourceNoLongerListsItsDebt() {
    bounceAll("1:a=10");
    listed = "1:a=10";
    BatchRef waiting = dueRetries().orElseThrow();

    ledger()
        .change(
            tx ->
                Confirmations.record(
                    tx,
                    Map.of(
                        "a",
                        new SourceAnswer(
                            new Debts(tx).of("a").daily().listId(), TUESDAY, false, null, null))));

    assertEnds(waiting, "skipped: " + Obstacle.DETAILS_CHANGED.reason());
  }

  @Test
  void whileTheSourceIsDownOnlyTheOtherDebtsAreSent() {
    bounce(list("2:given=10"), "AM04");
    bounceAll("1:a=10");
    listed = null;

    assertThat(sent(call(dueRetries().orElseThrow(), SUCCESS))).containsExactly("2:given");
    assertThatThrownBy(this::dueRetries)
        .isInstanceOf(DueRetries.SourceDownException.class)
        .hasMessageContaining("broken");
    assertThat(leftOut(named("a"))).containsExactly(Obstacle.NOT_CONFIRMED);
  }

  @Test
  void anAnswerAboutAnOldDateDoesNotReplaceALaterListingByHand() {
    bounceAll(withMandate("daily"));
    step(list(TUESDAY, withMandate("by hand")));
    listed = withMandate("asked");

    assertThat(claim(dueRetries().orElseThrow()).request().utf8()).contains("by hand");
  }

  @Test
  void aRetryThatComesDueWhileTheSourceAnswersIsLeftToTheNextRun() {
    Attempt call = call(daily(MONDAY, "1:a=10, 2:b=10"), SUCCESS);
    reconcile(returned("'debit_id': '" + debit(call, 0) + "'"));
    pass(60);
    reconcile(returned("'debit_id': '" + debit(call, 1) + "'"));
    clock.advance(DAY.minusSeconds(30));
    source =
        new DatedSource(
            due -> {
              pass(60);
              return feed("1:a=10, 2:b=10");
            },
            rules());

    try (Choice choice = new DueRetries(ledger(), source).choose(false, true)) {
      assertThat(choice.taken()).isEqualTo(1);
      assertThat(choice.leftOut()).isEmpty();
    }
    assertThat(sent(claim(dueRetries().orElseThrow()))).containsExactly("1:a", "2:b");
  }

  @Test
  void aDryRunAsksAndChangesNothing() {
    bounceAll("1:a=10, 2:b=10");
    listed = "2:b=9";
    DebtView before = debt("b");

    assertThat(leftOut(ofMonday(RecollectChoice.Pick.RETURNED))).containsExactly(Obstacle.UNLISTED);

    assertThat(debt("b")).isEqualTo(before);
    assertThat(debt("a").why()).isNull();
  }

  @Test
  void noListIsMadeAndNothingIsAskedWhileTheBrakeIsOnOrTheBankIsClosed() {
    bounceAll("1:a=10");
    listed = "1:a=10";
    clock.advance(DAY.multipliedBy(4));
    assertThat(dueRetries()).as("on Saturday").isEmpty();
    clock.advance(DAY.multipliedBy(2));
    ledger().change(tx -> Brake.pull(tx, "a test"));

    assertThat(dueRetries()).isEmpty();
    assertThat(asked).isEmpty();
  }

  @Test
  void aPurgeOfTheDailyListEndsNeitherTheAskingNorTheAnswer() {
    listed = withMandate("old");
    bounceAll(listed);
    bounce(dueRetries().orElseThrow(), "AM04");
    clock.advance(DAY);
    listed = "";
    assertThat(dueRetries()).isEmpty();

    purgeBefore(TUESDAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(debt("a").why()).isEqualTo("The source no longer lists it.");
    clock.advance(DAY);
    listed = withMandate("new");
    assertThat(claim(dueRetries().orElseThrow()).request().utf8()).contains("new");
    assertThat(asked).containsOnly(MONDAY);
  }

  @Test
  void aPurgeKeepsTheNewestDetailsOnlyWhileTheDebtHasAnEntry() {
    bounce(list(withMandate("old")), "MS03");
    BatchRef waiting =
        recollect(new RecollectChoice(MONDAY, RecollectChoice.Pick.RETURNED, TUESDAY));
    step(list(withMandate("new")));
    clock.advance(DAY);
    step(waiting);

    purgeBefore(TUESDAY);
    assertThat(call(recollect(named("a")), SUCCESS).request().utf8()).contains("new");
    clock.advance(DAY);
    purgeBefore(TUESDAY.plusDays(1));

    assertThat(
            ledger().<Long>read(tx -> tx.count("SELECT COUNT(fields) + COUNT(user_key) FROM debt")))
        .isZero();
  }

  @Test
  void anAnswerReplacesAnEarlierListingByHand() {
    bounce(list(withMandate("old")), "AM04");
    listed = withMandate("new");
    cancel(daily(MONDAY, listed));
    clock.advance(DAY);

    assertThat(claim(dueRetries().orElseThrow()).request().utf8()).contains("new");
  }

  @Test
  void onceTheCheckIsOffAnUnlistedRetryThatRunsOutIsAShortfall() {
    bounceAll("1:a=10");
    assertThat(dueRetries()).isEmpty();
    new Acks(ledger()).record(MONDAY, OPS);
    new Holds(ledger()).hold(UserId.of(1), OPS);

    source = null;
    clock.advance(DAY.multipliedBy(29));

    assertThat(dueRetries()).isEmpty();
    assertThat(shortfalls()).containsExactly("2027-01-04 retry_expired 1");
  }

  @Test
  void aSourceThatConfirmsRejectedDebtsIsNotYetBelievedAboutReturnedOnes() {
    call(daily(MONDAY, "2:b=10"), rejecting("b", "AM04"));
    bounceAll("1:a=10");
    listed = "2:b=10";

    assertThat(sent(claim(dueRetries().orElseThrow()))).containsExactly("2:b");
    assertThat(shortfalls()).containsExactly("2027-01-04 unlisted_returned 1");
  }

  @Test
  void theFirstReturnedDebtThatIsConfirmedEndsTheShortfallsOfTheUnlisted() {
    bounceAll("1:a=10, 2:b=10");
    assertThat(dueRetries()).isEmpty();
    assertThat(shortfalls()).containsExactly("2027-01-04 unlisted_returned 2");
    listed = "2:b=10";
    clock.advance(DAY);

    assertThat(dueRetries()).isPresent();
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void anAcknowledgedInvalidListingIsNoShortfallAgainTheNextDay() {
    bounceAll("1:a=10");
    listed = "1:a=0";
    assertThat(dueRetries()).isEmpty();
    new Acks(ledger()).record(MONDAY, OPS);
    listed = "1:a=0.00";
    clock.advance(DAY);

    assertThat(dueRetries()).isEmpty();
    assertThat(shortfalls()).isEmpty();
  }
}
