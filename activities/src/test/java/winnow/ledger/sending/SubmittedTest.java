package winnow.ledger.sending;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.Binding;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.operator.Adoption;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Holds;
import winnow.ledger.operator.Imports;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.Days;
import winnow.ledger.retention.Purge;
import winnow.provider.Attempt;
import winnow.provider.LookupClient;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.testing.LookupCase;
import winnow.testing.LookupRules;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** Calls whose results come later. */
class SubmittedTest extends LookupCase {
  private static final long DAY = 24 * 3600;

  @Test
  void itsEntriesArePendingAndHeldUntilTheResultComes() {
    BatchRef batch = list("1:a, 2:b, 3");
    Attempt attempt = call(batch, CREATED);
    assertWaits(batch, "The call is submitted");
    assertEnds(
        list("1:a, 3"),
        "skipped: submitted elsewhere, in w1",
        "skipped: submitted elsewhere, in w1");
    assertThatThrownBy(() -> new Imports(ledger(), rules()).record(feed("2:b"), MONDAY, OPS))
        .hasMessageContaining("is in a call");
    assertThat(decide(attempt, Decision.COLLECTED).taken()).isFalse();
    new Holds(ledger()).hold(UserId.of(1), OPS);
    new Cancellations(ledger()).cancel("w1", OPS);
    new Brake(ledger()).pause(OPS);

    lookUp(attempt, PROCESSING);
    lookUpAndFindNothing(attempt);
    lookUp(attempt, "{'status': 'NEW_WORD'}");
    assertThat(outcomes(batch)).containsExactly("pending", "pending", "pending");

    lookUp(attempt, COMPLETED, failed("b"));
    assertEnds(batch, "collected", "rejected: AC04", "collected");
    assertThat(begin(attempt)).isEmpty();
    assertThat(events(EventType.ATTENTION_NEEDED)).isZero();
  }

  @Test
  void aRetryAfterOfYearsDoesNotEndTheLookups() {
    BatchRef batch = list("1:a");
    call(batch, new Reply(201, CREATED.body(), Duration.ofDays(20_000)));

    assertThat(dueIn(batch)).isEqualTo(protocol().lookup().giveUpAfter());
  }

  @Test
  void theChargeCountsOnTheDayOfTheCallAndThatDayIsOnTime() {
    Attempt attempt = call(daily(MONDAY, "1"), CREATED);
    pass(DAY);
    assertThat(new Days(ledger()).recent(1).get(0).overdue()).isFalse();

    lookUp(attempt, COMPLETED);

    assertThat(new Days(ledger()).recent(1).get(0).completeness()).isEqualTo("complete, on time");
    assertThat(sent(claim(list(TUESDAY, "1")))).containsExactly("1");
  }

  @Test
  void aRefusalThatChargedNobodySendsTheRestAndOneThatNamesNobodyWaitsForAPerson() {
    pagesChargeOthers = false;
    BatchRef batch = list("1:a, 2:b");
    lookUp(call(batch, CREATED), failed("a"));
    assertThat(step(batch)).isInstanceOf(Step.SendRest.class);

    Attempt second = call(batch.afterRound(1), CREATED);
    assertThat(sent(second)).containsExactly("2:b");
    lookUp(second, "{'status': 'DENIED'}");
    assertParked(batch.afterRound(1), Cause.REFUSED, "names nobody");
  }

  @Test
  void lookupsComeLessAndLessOftenButAtLeastEveryFiveMinutes() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);
    assertThat(new LookupRecorder(schedule()).begin(attempt.id())).isEmpty();
    List<Long> pauses = new ArrayList<>();
    while (pauses.size() < 11) {
      pauses.add(dueIn(batch).toSeconds());
      lookUp(attempt, PROCESSING);
    }
    assertThat(pauses).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 270L, 270L);
  }

  @Test
  void aRateLimitHoldsUpTheLookupsOfEveryBatch() {
    BatchRef other = list("2");
    call(other, CREATED);
    LookupRecorder.Begun begun = begin(call(list("1"), CREATED)).orElseThrow();
    assertThat(schedule().overdue()).hasSize(1);

    finish(
        begun,
        new LookupClient.Result(
            new Verdict.Unclear("429"), List.of(), Duration.ofMinutes(20), true));

    assertThat(dueIn(other)).isEqualTo(Duration.ofMinutes(20));
    assertThat(schedule().overdue()).isEmpty();
  }

  @Test
  void withNoResultInTimeItIsADoubtThatIsNeverResentAndALaterResultEnds() {
    resending = new Policy.Resending("bank", Duration.ofDays(7));
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);
    pass(38 * 3600);
    assertWaits(batch, "The call is submitted");
    pass(1);
    assertParked(batch, Cause.IN_DOUBT, "retry and cancel need the provider to have withdrawn it");

    lookUp(attempt, PROCESSING);
    assertThat(decide(attempt, Decision.RECHECK).taken()).isFalse();
    assertParked(batch, Cause.IN_DOUBT, "withdrawn");
    assertThat(events(EventType.ATTENTION_NEEDED)).isOne();

    lookUp(attempt, COMPLETED);
    assertEnds(batch, "collected");
  }

  @Test
  void recheckReadsAReplyAsSubmittedAndThenTheStoredPages() {
    submitted = "false";
    pageShapes.put("refused", "false");
    BatchRef batch = list("1:a, 2:b");
    Attempt attempt = call(batch, CREATED.at("/batches/b7"));
    assertParked(batch, Cause.IN_DOUBT, "neither");

    submitted = ".status == \"CREATED\"";
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    LookupRecorder.Begun begun = begin(attempt).orElseThrow();
    assertThat(begun.needsKey()).isFalse();
    assertThat(begun.reply().location()).isEqualTo("/batches/b7");
    finish(begun, failed("a"));
    pass(2 * DAY);
    assertParked(batch, Cause.IN_DOUBT, "neither a success nor a refusal");

    pageShapes.putAll(LookupRules.PAGES);
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    assertEnds(batch, "rejected: AC04", "collected");
  }

  @Test
  void aCallThatWasWronglyReadAsRefusedIsContradictedIfItsUserWentOutAgain() {
    pagesChargeOthers = false;
    pageShapes.putAll(Map.of("submitted", "false", "refused", "true"));
    BatchRef batch = list("1:a");
    Attempt attempt = call(batch, CREATED);
    lookUp(attempt, PROCESSING);
    call(list("1:a"), SUCCESS);

    pageShapes.putAll(LookupRules.PAGES);
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    lookUp(attempt, COMPLETED);

    assertParked(batch, Cause.CONTRADICTED, "went out again");
  }

  @Test
  void anotherProviderIsNeverAskedAboutIt() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);
    binding = new Binding("default", "collections", "UTC", "https://other.example:443");
    new LedgerBinding(ledger()).rebind(OPS);

    assertThat(begin(attempt)).isEmpty();

    assertParked(batch, Cause.IN_DOUBT, "present origin of provider.url");
  }

  @Test
  void aTwinThatIsSubmittedHoldsNoOtherListForReview() {
    call(list("1:a=10"), CREATED);
    assertEnds(list("1:a=12"), "skipped: submitted elsewhere, in w1");
  }

  @Test
  void anAdoptedLedgerPutsItInADoubtThatIsNeverLookedUp() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);

    new Adoption(ledger()).adopt(OPS);

    Step.Parked parked =
        assertParked(batch, Cause.IN_DOUBT, "Its call " + attempt.id() + " was submitted");
    assertThat(schedule().addTo(parked, batch)).isEqualTo(parked);
    assertThat(begin(attempt)).isEmpty();
    assertThat(schedule().overdue()).isEmpty();
  }

  @Test
  void aPurgeWaitsForItAndThenRemovesItsPages() {
    Attempt attempt = call(list("1"), CREATED.at("/batches/b7"));
    pass(DAY);
    assertThatThrownBy(() -> new Purge(ledger(), TUESDAY).run(OPS))
        .hasMessageContaining("has open entries");
    lookUp(attempt, COMPLETED);
    assertThat(AttemptDetails.find(ledger(), attempt.id()).orElseThrow().lookups().pages())
        .hasSize(1);
    pass(DAY);

    new Purge(ledger(), TUESDAY.plusDays(1)).run(OPS);

    for (String table : List.of("lookup", "lookup_page", "reply")) {
      assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM " + table)))
          .as(table)
          .isZero();
    }
  }

  @Test
  void aLateResultTakesNoChargeOfAnEarlierDebtForADoubleCharge() {
    holidays = Set.of(TUESDAY);
    BatchRef forWednesday = list(TUESDAY, "1");
    closeLedger();
    holidays = Set.of();
    pass(DAY);
    lookUp(call(list(MONDAY, "1"), CREATED), COMPLETED);
    pass(DAY);
    Attempt attempt = call(forWednesday, CREATED);
    // From now on, charges since Tuesday count against whatever is due on Tuesday.
    list(TUESDAY, "2");

    lookUp(attempt, COMPLETED);

    assertEnds(forWednesday, "collected");
  }

  @Test
  void manySubmittedCallsShareTenLookupsASecond() {
    batchSize = 1;
    BatchRef list =
        list(IntStream.rangeClosed(1, 50).mapToObj(String::valueOf).collect(joining(",")));
    List<Attempt> calls =
        IntStream.rangeClosed(1, 50).mapToObj(number -> call(list.batch(number), CREATED)).toList();
    assertThat(dueIn(list.batch(1)))
        .as("the first is not held up")
        .isEqualTo(Duration.ofSeconds(1));

    lookUp(calls.get(0), PROCESSING);

    assertThat(dueIn(list.batch(1))).isEqualTo(Duration.ofSeconds(5));
    assertThat(assertWaits(list.batch(1), "").atMost())
        .isGreaterThanOrEqualTo(Duration.ofSeconds(5));
  }

  @Test
  void aSubmittedCallEndsARunOfBadOnes() {
    pauseAfter = 2;
    call(list("1"), UNCLEAR);
    call(list("2"), CREATED);
    call(list("3"), UNCLEAR);

    assertThat(sent(claim(list("4")))).containsExactly("4");
  }

  @Test
  void aLookupInFlightDoesNotMakeTheResultSeemFarOff() {
    BatchRef batch = list("1");
    assertThat(begin(call(batch, CREATED))).isPresent();

    assertThat(assertWaits(batch, "submitted").atMost()).isEqualTo(Duration.ofSeconds(2));
  }
}
