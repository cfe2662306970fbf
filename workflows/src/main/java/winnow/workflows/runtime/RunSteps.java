package winnow.workflows.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.ContinueAsNewOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Outage;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** The steps that both workflows take, each of which honours a cancel. */
final class RunSteps {
  private static final String WAITED = "continues_a_wait";

  private final RunStatusView screen;
  private final PollTimer pause;
  private final OutageRetries retries;
  private final CancelRequest cancel;
  private @Nullable AssignedBatches share;
  private boolean owesAnAnswer;

  RunSteps(RunStatusView screen, PollTimer pause) {
    this.screen = screen;
    this.pause = pause;
    this.retries = new OutageRetries(screen, pause);
    this.cancel = new CancelRequest(retries, pause);
  }

  /** Even a cancelled run stores its list, so that each entry has its outcome on record. */
  AssignedBatches open(CollectionInput input) {
    ListOrigin origin = ListOrigin.ofThisRun(input.collectionDate());
    List<JsonNode> entries = requireNonNull(input.userIds());
    CollectionActivities local =
        ActivityStubs.local("Validate and store " + Text.entries(entries.size()));
    return CancelRequest.despite(
        () -> retries.persist(Cause.LEDGER, () -> local.open(origin, entries)));
  }

  AssignedBatches fetch(@Nullable LocalDate date) {
    ListOrigin origin = ListOrigin.ofThisRun(date);
    screen.fetching();
    try {
      return retries.persist(
          Cause.SOURCE,
          () -> ActivityStubs.queued("Fetch the due entries", Priorities.INHERITED).fetch(origin));
    } catch (TemporalFailure end) {
      // A try may have stored the list without saying so.
      cancel.writeIfRequested(BatchRef.allOf(origin.runId()));
      screen.endedWithoutList();
      throw end;
    }
  }

  /**
   * Runs {@code work} to its end. A cancel does not interrupt it: it is written to the ledger,
   * which then sends nothing more, while a call in flight or a doubt stays in sight.
   */
  Totals answerFor(AssignedBatches share, Supplier<Totals> work) {
    this.share = share;
    screen.collecting(share);
    cancel.writeWhenRequested(share.batch());
    Totals totals =
        CancelRequest.despite(
            () -> {
              Totals result = work.get();
              finishWriting();
              return result;
            });
    screen.done(totals);
    return totals;
  }

  Step send(AssignedBatches share, @Nullable List<JsonNode> left) {
    screen.collecting(share);
    String summary =
        left == null ? "Send the batch" : "Send the " + Text.entries(left.size()) + " left";
    Supplier<Optional<Step>> call =
        () ->
            Optional.of(
                ActivityStubs.queued(summary, Priorities.ofSending(share.batch()))
                    .send(share.batch()));
    // If its worker died mid-call, the doubt must show without a second turn on a long queue.
    return step(call, () -> look(share).or(call)).orElseThrow();
  }

  /** A batch that goes on waiting takes no place on the task queue. */
  Step sendIfDue(AssignedBatches share, @Nullable List<JsonNode> left) {
    return step(() -> look(share), () -> look(share)).orElseGet(() -> send(share, left));
  }

  private static Optional<Step> look(AssignedBatches share) {
    return Optional.ofNullable(ActivityStubs.local("Read the ledger").look(share.batch()));
  }

  private Optional<Step> step(Supplier<Optional<Step>> first, Supplier<Optional<Step>> again) {
    Iterator<Supplier<Optional<Step>>> tries = Stream.iterate(first, previous -> again).iterator();
    Optional<Step> step =
        retries.persist(
            Cause.LEDGER,
            () -> {
              finishWriting();
              return tries.next().get();
            });
    // A batch that the ledger does not know has no other way to end.
    if (cancel.isRequested()
        && step.orElse(null) instanceof Step.Parked parked
        && parked.cause() == Cause.LEDGER) {
      screen.endedWithoutList();
      throw new CanceledFailure(parked.why());
    }
    return step;
  }

  /** Has children collect the share. Under cron no later day fires until this run closes. */
  Totals delegate(AssignedBatches share) {
    finishWriting();
    if (!cancel.isRequested()) {
      ChildWorkflows children = ChildWorkflows.start(share);
      screen.delegated(share);
      cancel.onceWritten(children::cancel);
      if (!CollectionInput.underCron()) {
        children.awaitAll();
      }
      finishWriting();
    }
    return retries.persist(
        Cause.LEDGER, () -> ActivityStubs.local("Add up the outcomes").totals(share.batch()));
  }

  /** Does nothing once a cancel was requested, when the SDK would close the run instead. */
  void continueAsNew(AssignedBatches next, @Nullable List<JsonNode> left) {
    finishWriting();
    if (!cancel.isRequested()) {
      Map<String, Object> memo = screen.isCollecting() ? Map.of() : Map.of(WAITED, true);
      screen.continuing();
      Workflow.continueAsNew(
          ContinueAsNewOptions.newBuilder().setMemo(memo).build(), CollectionInput.of(next, left));
    }
  }

  /** Whether the run before this one was waiting or parked, and only its history grew too long. */
  static boolean continuesAWait() {
    return Workflow.getMemo(WAITED, Boolean.class) != null;
  }

  String decide(Resolution resolution) {
    DecisionResult ruling = CancelRequest.despite(() -> ask(resolution));
    if (!ruling.taken()) {
      throw ApplicationFailure.newNonRetryableFailure(ruling.message(), "DecisionRefused");
    }
    owesAnAnswer = true;
    pause.wake();
    return ruling.message();
  }

  private DecisionResult ask(Resolution resolution) {
    // An update can arrive in a continued run's first task, ahead of the run's own code.
    if (share == null && !Workflow.await(Duration.ofSeconds(1), () -> share != null)) {
      return new DecisionResult(false, "This run has made no attempt yet.");
    }
    if (requireNonNull(share).batch().size() != 1) {
      return new DecisionResult(
          false,
          "This run has children, and makes no attempt itself. Send the decision to the child that needs it.");
    }
    try {
      return ActivityStubs.local(resolution.decision().word() + ", says " + resolution.by())
          .decide(requireNonNull(share).batch(), resolution);
    } catch (ActivityFailure failure) {
      return new DecisionResult(
          false,
          Outage.behind(failure, Cause.LEDGER).problem() + " Check the status, then try again.");
    }
  }

  /** Waits until each decision and cancel that has arrived is in the ledger, and answered. */
  private void finishWriting() {
    Workflow.await(() -> Workflow.isEveryHandlerFinished() && !cancel.isUnwritten());
    if (owesAnAnswer) {
      // Temporal throws away a task that closes the run if an event came meanwhile. The person
      // would hear that a decision failed, which the ledger has taken. So that task ends here.
      owesAnAnswer = false;
      Workflow.sleep(Duration.ofMillis(1));
      finishWriting();
    }
  }
}
