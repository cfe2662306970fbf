package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.ledger.Policy;
import winnow.ledger.operator.Decisions;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.testing.LookupCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** What a recheck makes of an attempt that was sent several times, or was looked up. */
class RecheckTest extends LookupCase {
  private static final Reply DONE = reply(200, "{'done': true}");
  private static final Reply FAILED = reply(200, "{'failed': true, 'user_ids_with_error': [1]}");

  private int users;

  /** A doubt whose sends got these replies, none of which could be read at the time. */
  private Attempt doubtAfter(Reply... replies) {
    resending = new Policy.Resending("bank", Duration.ofDays(1));
    shapes.putAll(Map.of("accepted", "false", "refused", "false"));
    BatchRef batch = list("1:r" + ++users + ", 2:s" + users);
    Attempt attempt = null;
    for (Reply reply : replies) {
      pass(60);
      attempt = call(batch, reply);
    }
    pass(3600);
    assertParked(batch, Cause.IN_DOUBT, "");
    shapes.putAll(Map.of("accepted", ".done", "refused", ".failed"));
    return attempt;
  }

  private Verdict reread(Attempt attempt) {
    return new Decisions(ledger(), protocol()).reread(attempt.id(), false);
  }

  @Test
  void aSuccessOfAnySendCounts() {
    assertThat(reread(doubtAfter(DONE, FAILED))).isInstanceOf(Verdict.Accepted.class);
    assertThat(reread(doubtAfter(UNCLEAR, DONE))).isInstanceOf(Verdict.Accepted.class);
  }

  @Test
  void aRefusalCountsOnlyIfNoLaterSendCanHaveCharged() {
    assertThat(reread(doubtAfter(UNCLEAR, FAILED))).isInstanceOf(Verdict.Named.class);
    assertThat(reread(doubtAfter(FAILED, BUSY))).isInstanceOf(Verdict.Named.class);
    assertThat(reread(doubtAfter(FAILED, UNCLEAR))).isInstanceOf(Verdict.Unclear.class);
    assertThat(reread(doubtAfter(UNCLEAR, UNAUTHORIZED))).isInstanceOf(Verdict.Unclear.class);
  }

  @Test
  void aSendWithNoReplyStaysWhatItWas() {
    BatchRef dropped = list("1");
    Attempt attempt = claim(dropped);
    new ReplyRecorder(ledger())
        .record(
            dropped, attempt, new Answer(new Verdict.Unclear("Dropped."), null, clock.instant()));
    Claims.Result unsent =
        new Claims(ledger(), protocol())
            .claim(list("2"), null, new Verdict.Refused("No token."), null);
    String refused = ((Step.Parked) ((Claims.Result.NoCall) unsent).step()).call().attempt();

    assertThat(reread(attempt)).isInstanceOf(Verdict.Unclear.class);
    assertThat(new Decisions(ledger(), protocol()).reread(refused, false))
        .isEqualTo(new Verdict.Refused("There is no reply to read. No token."));
  }

  @Test
  void pagesThatGiveNoResultDecideNothingAndSayWhy() {
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CREATED);
    lookUp(attempt, "{'status': 'NEW WORD'}");
    clock.advance(Duration.ofDays(3));
    assertParked(batch, Cause.IN_DOUBT, "submitted");

    assertThat(reread(attempt)).isInstanceOf(Verdict.Unclear.class);
    assertThat(decide(attempt, Decision.RECHECK).taken()).isFalse();
  }

  @Test
  void aRefusalThatTurnsOutToMeanAClosedBankWaitsForTheNextDay() {
    shapes.put("closed", "false");
    BatchRef batch = list("1");
    Attempt attempt = call(batch, CLOSED);
    shapes.put("closed", ".closed");

    assertThat(decide(attempt, Decision.RECHECK).taken()).isTrue();
    assertWaits(batch, "2027-01-05");
  }

  @Test
  void aReferenceThatWasChargedAgainOnAnyDateIsAContradiction() {
    BatchRef first = list("1:a");
    Attempt refused = call(first, reply(200, "{'status': 'Error', 'done': true}"));
    clock.advance(Duration.ofDays(1));
    call(list(TUESDAY, "1:a"), SUCCESS);
    shapes.putAll(Map.of("accepted", ".done", "refused", "false"));
    decide(refused, Decision.RECHECK);

    assertParked(first, Cause.CONTRADICTED, "went out again meanwhile, as in w2");
  }
}
