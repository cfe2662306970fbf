package winnow.ledger.operator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

class DecisionsTest extends LedgerCase {
  @Test
  void collectedRecordsTheChargeOfAllButThoseLeftOut() {
    BatchRef batch = list("1, 2:a, 2:b");

    DecisionResult result = decide(call(batch, UNCLEAR), Decision.COLLECTED, "b");

    assertThat(result.message()).isEqualTo("Recorded as collected: 2 entries. Rejected: 1.");
    assertEnds(batch, "collected", "collected", "rejected: not charged, says ops");
    assertThat(sent(claim(list("1, 2:a, 2:b")))).containsExactly("2:b");
  }

  @Test
  void retrySendsAllButThoseLeftOutUnderANewKey() {
    BatchRef batch = list("1, 2");
    Attempt first = call(batch, UNCLEAR);

    decide(first, Decision.RETRY, "1");

    Attempt second = claim(batch.afterRound(1));
    assertThat(sent(second)).containsExactly("2");
    assertThat(second.id()).isNotEqualTo(first.id());
  }

  @Test
  void cancelGivesTheBatchUpAndFreesItsUsers() {
    BatchRef batch = list("1");

    decide(call(batch, UNCLEAR), Decision.CANCEL);

    assertEnds(batch, "cancelled: cancelled by ops");
    assertThat(sent(claim(list("1")))).containsExactly("1");
  }

  @Test
  void eachNameInWithoutMustMatchOneEntryOfTheCall() {
    new Holds(ledger()).hold(UserId.of(3), OPS);
    BatchRef batch = list("1:a, 1:b, 3");
    Attempt attempt = call(batch, UNCLEAR);

    assertThat(decide(attempt, Decision.RETRY, "1").message()).contains("matches 2 entries");
    assertThat(decide(attempt, Decision.COLLECTED, "3").message()).contains("matches 0 entries");
    assertThat(decide(attempt, Decision.CANCEL, "a").message())
        .contains("only collected and retry");
    assertParked(batch, Cause.IN_DOUBT, "HTTP 500");
  }

  @Test
  void collectedIsOnlyForADoubt() {
    DecisionResult result = decide(call(list("1"), UNAUTHORIZED), Decision.COLLECTED);

    assertThat(result.taken()).isFalse();
    assertThat(result.message()).contains("only for a doubt");
  }

  @Test
  void aRepeatedRetryDoesNotEndTheNextAttemptsDoubt() {
    BatchRef batch = list("1");
    Attempt first = call(batch, UNCLEAR);
    decide(first, Decision.RETRY);
    Attempt second = call(batch, UNCLEAR);

    assertThat(decide(first, Decision.RETRY))
        .isEqualTo(
            new DecisionResult(
                false, "Nothing was changed: this attempt was decided already (retry, by ops)."));
    assertThat(assertParked(batch, Cause.IN_DOUBT, "").call().attempt()).isEqualTo(second.id());
  }

  @Test
  void aCallCanBeDecidedOnlyOnceItsDeadlineHasPassed() {
    Attempt attempt = claim(list("1"));
    assertThat(decide(attempt, Decision.RETRY).message()).contains("it is calling");

    pass(34);

    assertThat(decide(attempt, Decision.RETRY).taken()).isTrue();
  }

  @Test
  void anotherWorkflowsAttemptIsRefused() {
    Resolution retry = Resolution.of(Decision.RETRY, call(list("1"), UNCLEAR).id(), "ops");
    Decisions decisions = new Decisions(ledger(), protocol());

    assertThat(decisions.decide(list("2"), retry).message()).contains("has no attempt");
    assertThat(decisions.decide("w2", retry, false).message()).contains("has no attempt");
  }

  @Test
  void recheckReadsTheStoredReplyWithTodaysConfigurationAndIsNoDecisionIfThatFails() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, reply(200, "{'result': 'ok'}"));
    assertThat(decide(attempt, Decision.RECHECK).taken()).isFalse();

    clock.set("2027-01-05T10:00:00Z");
    shapes.put("accepted", ".result == \"ok\"");
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();

    assertEnds(batch, "collected");
    assertThat(sent(claim(list(TUESDAY, "1")))).containsExactly("1");
  }

  @Test
  void recheckBelievesARefusalOfEverybodyButNotInBulk() {
    String users = IntStream.rangeClosed(1, 20).mapToObj(user -> "" + user).collect(joining(","));
    BatchRef batch = list(users);
    Attempt attempt = call(batch, naming(users));
    Resolution recheck = Resolution.of(Decision.RECHECK, attempt.id(), "ops");

    assertThat(new Decisions(ledger(), protocol()).decide("w1", recheck, true).taken()).isFalse();
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    assertThat(outcomes(batch)).containsOnly("rejected");
  }

  @Test
  void entriesThatWereNotChargedAreRejectedWithTheGivenReasonWhichCanHoldTheirUsers() {
    retries = new RetryPolicy(Set.of(), List.of(), RetryPolicy.DEFAULT_WITHIN, Set.of("closed"));
    BatchRef batch = list("1:a, 2:b");
    Attempt doubt = call(batch, UNCLEAR);
    Decisions decisions = new Decisions(ledger(), protocol());
    String input =
        "{\"decision\": \"collected\", \"attempt\": \"%s\", \"by\": \"ops\", \"reason\": \"closed\", \"without\": %s}";

    assertThat(
            decisions
                .decide(batch, Resolution.parse(Json.read(input.formatted(doubt.id(), "[]"))))
                .message())
        .contains("none is named");
    assertThat(
            decisions
                .decide(batch, Resolution.parse(Json.read(input.formatted(doubt.id(), "[2]"))))
                .taken())
        .isTrue();

    assertEnds(batch, "collected", "rejected: closed");
    BatchRef next = list("2:c");
    assertThat(step(next)).isInstanceOf(Step.Done.class);
    assertThat(outcomes(next)).singleElement().asString().contains("on hold");
  }
}
