package winnow.workflows.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Outage;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** The steps that the collecting workflows take, each of which honours a cancel. */
final class RunSteps {

  private final RunStatusView view;
  private final PollTimer timer;
  private final OutageRetries retries;
  private final CancelRequest cancel;
  private final Overviews overviews;
  private @Nullable AssignedBatches assigned;
  private boolean hasUnsentAnswer;

  RunSteps(RunStatusView view, PollTimer timer) {
    this.view = view;
    this.timer = timer;
    this.retries = new OutageRetries(view, timer);
    this.cancel = new CancelRequest(retries, timer);
    this.overviews = new Overviews(retries);
  }

  /** Even a cancelled run stores its list, so that each entry has its outcome on record. */
  AssignedBatches open(CollectionInput input) {
    String storedList = input.storedList();
    if (storedList != null) {
      CollectionActivities local = ActivityStubs.local("Take the stored list");
      String workflowId = Workflow.getInfo().getWorkflowId();
      return CancelRequest.uninterrupted(
          () -> retries.untilItWorks(Cause.LEDGER, () -> local.openStored(storedList, workflowId)));
    }
    ListOrigin origin = ListOrigin.ofThisRun(input.collectionDate(), input.by());
    List<JsonNode> entries = requireNonNull(input.userIds());
    CollectionActivities local =
        ActivityStubs.local("Validate and store " + Text.entries(entries.size()));
    return CancelRequest.uninterrupted(
        () -> retries.untilItWorks(Cause.LEDGER, () -> local.open(origin, entries)));
  }

  /** Null unless this run is a firing of the schedule, and lists are sent ahead of their dates. */
  @Nullable DueDates dueDates(ListOrigin origin) {
    if (!origin.scheduled() || origin.date() != null || isFromFirstRelease("lead-days")) {
      return null;
    }
    return retries
        .untilItWorks(
            Cause.LEDGER,
            () ->
                Optional.ofNullable(
                    ActivityStubs.local("Which dates are sent today?").dueDates(origin)))
        .orElse(null);
  }

  /** Whether this run's history was made by release 0.1.0, which did not have the named step. */
  private static boolean isFromFirstRelease(String step) {
    return Workflow.getVersion(step, Workflow.DEFAULT_VERSION, 1) == Workflow.DEFAULT_VERSION;
  }

  AssignedBatches fetch(ListOrigin origin) {
    view.fetching();
    return storeList(
        origin,
        Cause.SOURCE,
        () -> ActivityStubs.queued("Fetch the due entries", Priorities.INHERITED).fetch(origin));
  }

  /** Null if no retry is due. */
  @Nullable AssignedBatches listDueRetries(ListOrigin origin) {
    view.show(CollectionState.COLLECTING, "Listing the retries that are due.", "");
    BankActivities bank =
        ActivityStubs.queued(
            BankActivities.class, "List the retries that are due", Priorities.INHERITED);
    return storeList(origin, Cause.LEDGER, () -> Optional.ofNullable(bank.listDueRetries(origin)))
        .orElse(null);
  }

  private <T> T storeList(ListOrigin origin, Cause likely, Supplier<T> activity) {
    try {
      return retries.untilItWorks(likely, activity);
    } catch (TemporalFailure end) {
      // A try may have stored the list without saying so.
      cancel.writeIfRequested(BatchRef.allOf(origin.runId()));
      view.endedWithoutList();
      throw end;
    }
  }

  /**
   * Runs {@code work} to its end. A cancel does not interrupt it: it is written to the ledger,
   * which then sends nothing more, while a call in flight or a doubt stays in sight.
   */
  Totals runToEnd(AssignedBatches assigned, Supplier<Step.Done> work) {
    this.assigned = assigned;
    view.collecting(assigned);
    cancel.writeWhenRequested(assigned.batch());
    return CancelRequest.uninterrupted(
        () -> {
          Step.Done done = work.get();
          RunOverview overview = overviews.toClose(assigned.batch(), done.overview());
          view.writeMemo(done, overview);
          finishWriting();
          view.done(done.totals(), overview);
          return done.totals();
        });
  }

  void showWaiting(AssignedBatches assigned, Step.Waiting waiting) {
    if (!view.shows(waiting)) {
      view.waiting(waiting, Overviews.toShow(assigned.batch()));
    }
  }

  void showParked(AssignedBatches assigned, Step.Parked parked) {
    RunOverview overview = parked.call() == null ? null : Overviews.toShow(assigned.batch());
    view.parked(parked, overview, cancel.isRequested());
  }

  Step send(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    view.collecting(assigned);
    String summary =
        left == null ? "Send the batch" : "Send the " + Text.entries(left.size()) + " left";
    Supplier<Optional<Step>> call =
        () ->
            Optional.of(
                ActivityStubs.queued(summary, Priorities.ofSending(assigned.batch()))
                    .send(assigned.batch()));
    // If its worker died mid-call, the doubt must show without waiting on a long task queue again.
    return step(call, () -> look(assigned).or(call)).orElseThrow();
  }

  /** Makes the look-up if it is due, and else waits for it on a timer, which holds no slot. */
  void lookUpOrWait(Step.LookUp step) {
    if (PollTimer.historyIsVeryLong()) {
      timer.after(
          step.meanwhile()); // The look-up workflow takes over, so that this history stops growing
      // fast.
    } else if (!step.dueIn().isZero()) {
      timer.untilDue(step);
    } else if (!retries.untilItWorks(
        Cause.LEDGER,
        () ->
            ActivityStubs.queued("Look up the call's result", Priorities.ofLookup())
                .lookUp(step.attempt()))) {
      timer.after(step.meanwhile());
    }
  }

  /** A batch that goes on waiting takes no place on the task queue. */
  Step sendIfDue(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    return step(() -> look(assigned), () -> look(assigned)).orElseGet(() -> send(assigned, left));
  }

  private static Optional<Step> look(AssignedBatches assigned) {
    return Optional.ofNullable(ActivityStubs.local("Read the ledger").look(assigned.batch()));
  }

  private Optional<Step> step(Supplier<Optional<Step>> first, Supplier<Optional<Step>> again) {
    Iterator<Supplier<Optional<Step>>> tries = Stream.iterate(first, previous -> again).iterator();
    Optional<Step> step =
        retries.untilItWorks(
            Cause.LEDGER,
            () -> {
              finishWriting();
              return tries.next().get();
            });
    // A batch that the ledger does not know has no other way to end.
    if (cancel.isRequested()
        && step.orElse(null) instanceof Step.Parked parked
        && parked.cause() == Cause.LEDGER) {
      view.endedWithoutList();
      throw new CanceledFailure(parked.why());
    }
    return step;
  }

  /** Has children collect the batches. Under cron no later day fires until this run closes. */
  Step.Done delegate(AssignedBatches assigned) {
    // Under cron the children wait instead, so that a held list stops no later day.
    if (!CollectionInput.underCron() && !isFromFirstRelease("review")) {
      new ReviewWait(view, timer, retries).untilReleased(assigned, this::finishWriting);
    }
    finishWriting();
    if (!cancel.isRequested()) {
      ChildWorkflows children = ChildWorkflows.start(assigned);
      view.delegated(assigned);
      cancel.onceWritten(children::cancel);
      if (!CollectionInput.underCron()) {
        await(children, assigned.batch());
      }
      finishWriting();
    }
    return new Step.Done(
        null,
        retries.untilItWorks(
            Cause.LEDGER,
            () -> ActivityStubs.local("Add up the outcomes").totals(assigned.batch())),
        null);
  }

  private void await(ChildWorkflows children, BatchRef batches) {
    if (Overviews.isOnPages()) {
      children.awaitAll(
          () -> Optional.ofNullable(Overviews.toShow(batches)).ifPresent(view::progress));
    } else {
      children.awaitAll();
    }
  }

  /** Does nothing once a cancel was requested, when the SDK would close the run instead. */
  void continueAsNew(
      AssignedBatches next, @Nullable List<JsonNode> left, @Nullable RunOverview known) {
    RunOverview overview = cancel.isRequested() ? null : overviews.toClose(next.batch(), known);
    finishWriting();
    if (!cancel.isRequested()) {
      boolean afterRefusal = !next.equals(assigned);
      Workflow.continueAsNew(
          view.continuing(overview, afterRefusal), CollectionInput.of(next, left));
    }
  }

  String decide(Resolution resolution) {
    return answer(
        batches ->
            batches.size() == 1
                ? ActivityStubs.local(resolution.decision().word() + ", says " + resolution.by())
                    .decide(batches, resolution, updateId())
                : new DecisionResult(
                    false,
                    "This run has children, and makes no attempt itself. Send the decision to the child that needs it."));
  }

  String approve(Approval approval) {
    return answer(
        batches ->
            ActivityStubs.local("Approved, says " + approval.by())
                .approve(batches, approval, updateId()));
  }

  private static String updateId() {
    return Workflow.getCurrentUpdateInfo().orElseThrow().getUpdateId();
  }

  private String answer(Function<BatchRef, DecisionResult> update) {
    DecisionResult result = CancelRequest.uninterrupted(() -> ask(update));
    if (!result.taken()) {
      throw ApplicationFailure.newNonRetryableFailure(result.message(), "DecisionRefused");
    }
    hasUnsentAnswer = true;
    timer.wake();
    return result.message();
  }

  private DecisionResult ask(Function<BatchRef, DecisionResult> update) {
    // An update can arrive in a continued run's first task, ahead of the run's own code.
    if (assigned == null && !Workflow.await(Duration.ofSeconds(1), () -> assigned != null)) {
      return new DecisionResult(false, "This run has no list yet, so there is nothing to decide.");
    }
    try {
      return update.apply(requireNonNull(assigned).batch());
    } catch (ActivityFailure failure) {
      return new DecisionResult(
          false, Outage.of(failure, Cause.LEDGER).problem() + " Check the status, then try again.");
    }
  }

  /** Waits until each decision and cancel that has arrived is in the ledger, and answered. */
  private void finishWriting() {
    Workflow.await(() -> Workflow.isEveryHandlerFinished() && !cancel.isUnwritten());
    if (hasUnsentAnswer) {
      // Temporal throws away a task that closes the run if an event came meanwhile. The person
      // would hear that a decision failed, which the ledger has taken. So that task ends here.
      hasUnsentAnswer = false;
      Workflow.sleep(Duration.ofMillis(1));
      finishWriting();
    }
  }
}
