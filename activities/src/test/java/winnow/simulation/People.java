package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Decisions;
import winnow.ledger.operator.Holds;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.Entries;
import winnow.provider.Attempt;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.Step;

/** People who tell the truth, but late or twice, and who stop things at any moment. */
final class People {
  private static final Pattern SETTLED_USER =
      Pattern.compile("has settled the debt of user (\\d+)");

  private static final Act ACT = new Act("ops", null);

  private record Said(String workflowId, Resolution resolution) {}

  final Set<Integer> held = new HashSet<>();
  final Reviewers reviewers;

  /** The workflows that somebody set out to cancel, whether or not that reached the ledger. */
  final Set<String> unwanted = new HashSet<>();

  private final Set<String> cancelled = new HashSet<>();

  private final List<Said> said = new ArrayList<>();
  private final Set<String> decided = new HashSet<>();
  private final Ledger ledger;
  private final Decisions decisions;
  private final Teller teller;
  private final Dice dice;
  private boolean paused;

  People(Ledger ledger, Teller teller, Dice dice) {
    this.ledger = ledger;
    this.decisions = new Decisions(ledger, teller.protocol("(.v2 // .)"));
    this.teller = teller;
    this.dice = dice;
    this.reviewers = new Reviewers(ledger, teller, dice);
  }

  /** Asks the provider about each attempt that {@code status} shows. Returns what they will say. */
  List<Runnable> investigate() {
    List<Runnable> answers = new ArrayList<>();
    for (OpenBatches.OpenBatch batch : new OpenBatches(ledger).open()) {
      if (batch.parked().filter(parked -> parked.cause() == Cause.REVIEW).isPresent()) {
        answers.add(
            dice.chance(25)
                ? () -> cancel(batch.workflowId())
                : () -> reviewers.approve(batch.runId()));
      } else if (batch.obstacle() instanceof Step.Parked parked
          && parked.cause() == Cause.CONTRADICTED) {
        // People tell the truth, so only a provider that lags behind them can disagree.
        assertThat(parked.why()).contains("Have the provider withdraw it");
        Resolution seen = Resolution.of(Decision.RECHECK, parked.call().attempt(), "ops");
        answers.add(
            () -> {
              var unused = decisions.decide(batch.workflowId(), seen, false);
            });
      } else if (batch.obstacle() instanceof Step.Parked parked) {
        assertThat(parked.cause()).as(parked.why()).isIn(Cause.IN_DOUBT, Cause.REFUSED);
        Said word =
            new Said(batch.workflowId(), truthAbout(parked.call().attempt(), batch.cancelled()));
        said.add(word);
        answers.add(() -> say(word));
      }
    }
    return answers;
  }

  private Resolution truthAbout(String attempt, boolean batchIsCancelled) {
    if (dice.chance(30)) {
      return Resolution.of(Decision.RECHECK, attempt, "ops");
    }
    boolean charged = !teller.charged(attempt).isEmpty();
    if (!charged && (dice.chance(15) || batchIsCancelled)) {
      return Resolution.of(Decision.CANCEL, attempt, "ops");
    }
    List<String> without =
        teller.uncharged(attempt).stream()
            .filter(debit -> charged || (teller.named.contains(debit) && dice.chance(50)))
            .map(Debit::name)
            .toList();
    // With the provider's own code, those who are left out get retries.
    String reason = without.size() % 2 == 1 ? "AM04" : null;
    return new Resolution(
        charged ? Decision.COLLECTED : Decision.RETRY, attempt, "ops", null, without, reason);
  }

  /** Says something that was true when it was found out, however long ago. */
  void sayLate() {
    if (!said.isEmpty()) {
      say(dice.pick(said));
    }
  }

  private void say(Said word) {
    DecisionResult result = decisions.decide(word.workflowId(), word.resolution(), false);
    Matcher settled = SETTLED_USER.matcher(result.message());
    if (settled.find()) {
      say(new Said(word.workflowId(), retryWithout(word.resolution(), settled.group(1))));
      return;
    }
    boolean taken = result.taken();
    // A recheck may only find that a call is submitted, or take note of a contradiction.
    if (taken
        && !(teller.results.canBeLookedUp && word.resolution().decision() == Decision.RECHECK)) {
      assertThat(decided.add(word.resolution().attempt())).as("decided once: %s", word).isTrue();
      if (word.resolution().decision() == Decision.CANCEL) {
        unwanted.add(word.workflowId());
        cancelled.add(word.workflowId());
      }
    }
  }

  /** A settlement with no debit ID can belong to another charge. They do as the refusal says. */
  private Resolution retryWithout(Resolution refused, String user) {
    List<Debit> paid =
        ledger
            .read(tx -> Entries.of(tx, AttemptRow.find(tx, refused.attempt()).orElseThrow()))
            .entries()
            .stream()
            .filter(entry -> entry.userKey().equals(user))
            .map(entry -> teller.debits.get(entry.asObject().path("tag").asText()))
            .toList();
    teller.named.addAll(paid);
    return new Resolution(
        Decision.RETRY,
        refused.attempt(),
        "ops",
        null,
        Stream.concat(refused.without().stream(), paid.stream().map(Debit::name))
            .distinct()
            .toList());
  }

  void cancel(BatchRef batch, String workflowId) {
    if (dice.chance(50)) {
      cancel(workflowId);
      return;
    }
    unwanted.add(workflowId);
    new Cancellations(ledger).cancel(batch, "");
    cancelled.add(workflowId);
  }

  /** A list of one batch has that batch's workflow ID, so this stops one batch in any case. */
  private void cancel(String workflowId) {
    unwanted.add(workflowId);
    new Cancellations(ledger).cancel(workflowId, ACT);
    cancelled.add(workflowId);
  }

  void holdOrRelease(int user) {
    if (held.contains(user)) {
      new Holds(ledger).release(List.of(UserId.of(user)), ACT);
      held.remove(user);
    } else {
      new Holds(ledger).hold(UserId.of(user), ACT);
      held.add(user);
    }
  }

  void pause() {
    new Brake(ledger).pause(ACT);
    paused = true;
  }

  void resume() {
    new Brake(ledger).resume(ACT);
    paused = false;
  }

  void checkAllowed(Attempt attempt) {
    assertThat(said)
        .as("sent after a person was asked about it")
        .noneMatch(word -> word.resolution().attempt().equals(attempt.id()));
    assertThat(paused).as("claimed under the brake").isFalse();
    assertThat(cancelled).as("cancelled before the claim").doesNotContain(attempt.workflowId());
    assertThat(teller.read(attempt.request()))
        .as("claimed while on hold")
        .noneMatch(debit -> held.contains(debit.user()));
  }
}
