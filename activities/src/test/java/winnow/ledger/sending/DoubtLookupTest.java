package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.retention.Purge;
import winnow.provider.Attempt;
import winnow.testing.LookupCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** Doubts that settle themselves, and look-ups that cross a reply, a resend or a decision. */
class DoubtLookupTest extends LookupCase {
  @Test
  void notFoundLeavesItToAPersonAndAClearAnswerEndsIt() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    lookUpAndFindNothing(attempt);
    assertParked(batch, Cause.IN_DOUBT, "No reply");

    lookUp(attempt, PROCESSING);
    assertWaits(batch, "The call is submitted");
    assertThat(decide(attempt, Decision.RETRY).taken()).isFalse();

    lookUp(attempt, COMPLETED);
    recordReply(batch, attempt, CREATED);
    assertEnds(batch, "collected");
  }

  @Test
  void aCallThatDidNotCarryItsKeyIsNotLookedUp() {
    shapes.put("request", "{items: .}");
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    assertThat(begin(attempt)).isEmpty();
    assertThat(schedule().addTo(step(batch), batch)).isInstanceOf(Step.Parked.class);

    recordReply(batch, attempt, CREATED);
    lookUp(attempt, COMPLETED);
    assertEnds(batch, "collected");
  }

  @Test
  void aChargeThatIsFoundWhileAPersonDecidesRetryIsNotSentAgain() {
    BatchRef batch = list("1");
    Attempt attempt = abandon(batch);
    LookupRecorder.Begun inFlight = begin(attempt).orElseThrow();
    assertThat(decide(attempt, Decision.RETRY).taken()).isTrue();

    finish(inFlight, COMPLETED);

    assertParked(batch, Cause.CONTRADICTED, "A look-up contradicts the decision retry, by ops");
    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    assertEnds(batch, "collected");
  }

  @Test
  void aCallThatTurnsUpAfterARetryIsContradictedWhileTheSecondCanStillBeWithdrawn() {
    BatchRef batch = list("1");
    Attempt first = abandon(batch);
    assertThat(decide(first, Decision.RETRY).taken()).isTrue();
    Attempt second = call(batch, CREATED);

    lookUp(first, PROCESSING);
    lookUp(first, PROCESSING);

    assertParked(batch, Cause.CONTRADICTED, "Have the provider withdraw it");
    assertThat(events(EventType.ATTENTION_NEEDED))
        .as("the doubt, and one contradiction")
        .isEqualTo(2);
    assertThat(begin(second)).isPresent();
  }

  @Test
  void aDecisionIsCheckedForGiveUpAfterAndAPurgeWaitsForThat() {
    Attempt wrong = abandon(list("1:a, 2:b"));
    Attempt right = abandon(list("3"));
    Attempt unknown = abandon(list("4"));
    lookUpAndFindNothing(unknown);
    assertThat(decide(wrong, Decision.COLLECTED).taken()).isTrue();
    assertThat(decide(right, Decision.COLLECTED).taken()).isTrue();
    assertThat(decide(unknown, Decision.CANCEL).taken()).isTrue();
    pass(20 * 3600);
    assertThat(schedule().overdue())
        .containsExactlyInAnyOrder(wrong.id(), right.id(), unknown.id());

    lookUp(wrong, failed("a"));
    lookUp(right, COMPLETED);
    lookUpAndFindNothing(unknown);

    assertThat(new OpenBatches(ledger()).open())
        .map(batch -> batch.parked().orElseThrow().call().attempt())
        .containsExactly(wrong.id());
    assertThat(new Purge(ledger(), TUESDAY).preview().listsKept()).isEqualTo(2);
    pass(4 * 3600);
    assertThat(schedule().overdue()).isEmpty();
    assertThat(new Purge(ledger(), TUESDAY).preview().listsKept()).isOne();
  }

  @Test
  void aRefusalThatIsFoundSaysNothingOfAResend() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    pagesChargeOthers = false;
    BatchRef batch = list("1:a, 2:b");
    Attempt attempt = call(batch, UNCLEAR);
    LookupRecorder.Begun beforeTheResend = begin(attempt).orElseThrow();
    call(batch, UNCLEAR);

    finish(beforeTheResend, failed("a"));
    lookUp(attempt, failed("a"));
    assertThat(outcomes(batch)).containsExactly("in_doubt", "in_doubt");

    lookUp(attempt, COMPLETED);
    assertEnds(batch, "collected", "collected");
  }

  @Test
  void onceTheProviderIsKnownToHaveTheCallItIsNotResent() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    BatchRef batch = list("1:a, 2:b");
    Attempt attempt = call(batch, UNCLEAR);
    LookupRecorder.Begun inFlight = begin(attempt).orElseThrow();
    Attempt resend = claim(batch);

    finish(inFlight, PROCESSING);
    recordReply(batch, resend, reply(409, ""));

    assertWaits(batch, "The call is submitted");
    lookUp(attempt, failed("a"));
    assertEnds(batch, "rejected: AC04", "collected");
  }

  @Test
  void aSlowLookupDoesNotReplaceTheResultOfAQuickerOne() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);
    LookupRecorder.Begun slow = begin(attempt).orElseThrow();
    assertThat(new LookupRecorder(schedule()).begin(attempt.id())).isEmpty();
    lookUp(attempt, COMPLETED);

    finish(slow, PROCESSING);

    assertEnds(batch, "collected");
    assertThat(
            AttemptDetails.find(ledger(), attempt.id())
                .orElseThrow()
                .lookups()
                .pages()
                .get(0)
                .body()
                .utf8())
        .contains("COMPLETED");
  }

  @Test
  void aCallIsLookedUpOnlyWhereItWasSent() {
    resending = new Policy.Resending("bank", Duration.ofSeconds(1));
    Attempt attempt = abandon(list("1"));
    closeLedger();
    resending = new Policy.Resending("other bank", Duration.ofSeconds(1));
    ledger().change(tx -> tx.update("UPDATE attempt SET origin = 'https://other.example:443'"));

    assertThat(begin(attempt)).isEmpty();
  }

  @Test
  void aRefusalOfEverybodySaysNothingOfAResendThoughTheProviderChargesTheOthers() {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    BatchRef all = list("1:a");
    BatchRef some = list("2:b, 3:c");
    Attempt first = call(all, UNCLEAR);
    Attempt second = call(some, UNCLEAR);
    pass(5);
    call(all, UNCLEAR);
    call(some, UNCLEAR);
    lookUp(first, failed("a"));
    lookUp(second, failed("b"));

    assertThat(outcomes(all)).containsExactly("in_doubt");
    assertThat(outcomes(some)).containsExactly("rejected: AC04", "collected");
  }

  @Test
  void aLookupThatEndsAfterAPurgeStoresNothing() {
    Attempt attempt = abandon(list("1"));
    LookupRecorder.Begun slow = begin(attempt).orElseThrow();
    assertThat(decide(attempt, Decision.COLLECTED).taken()).isTrue();
    clock.advance(Duration.ofDays(2));
    new Purge(ledger(), TUESDAY).run(OPS);

    finish(slow, COMPLETED);

    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM lookup_page"))).isZero();
  }
}
