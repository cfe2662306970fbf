package winnow.workflows;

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

/** The steps that both workflows take, each of which honours a cancel. */
final class Run {
  private static final String WAITED = "continues_a_wait";

  private final Screen screen;
  private final Pause pause;
  private final Retries retries;
  private final Cancel cancel;
  private @Nullable Share share;
  private boolean owesAnAnswer;

  Run(Screen screen, Pause pause) {
    this.screen = screen;
    this.pause = pause;
    this.retries = new Retries(screen, pause);
    this.cancel = new Cancel(retries, pause);
  }

  /** Even a cancelled run stores its list, so that each entry has its outcome on record. */
  Share open(CollectionInput input) {
    Origin origin = Origin.ofThisRun(input.collectionDate());
    List<JsonNode> entries = requireNonNull(input.userIds());
    CollectionActivities local = Stubs.local("Validate and store " + Text.entries(entries.size()));
    return Cancel.despite(() -> retries.persist(Cause.LEDGER, () -> local.open(origin, entries)));
  }

  Share fetch(@Nullable LocalDate date) {
    Origin origin = Origin.ofThisRun(date);
    screen.fetching();
    try {
      return retries.persist(
          Cause.SOURCE,
          () -> Stubs.queued("Fetch the due entries", Priorities.INHERITED).fetch(origin));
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
  Totals answerFor(Share share, Supplier<Totals> work) {
    this.share = share;
    screen.collecting(share);
    cancel.writeWhenRequested(share.batch());
    Totals totals =
        Cancel.despite(
            () -> {
              Totals result = work.get();
              finishWriting();
              return result;
            });
    screen.done(totals);
    return totals;
  }

  Step send(Share share, @Nullable List<JsonNode> left) {
    screen.collecting(share);
    String summary =
        left == null ? "Send the batch" : "Send the " + Text.entries(left.size()) + " left";
    Supplier<Optional<Step>> call =
        () ->
            Optional.of(
                Stubs.queued(summary, Priorities.ofSending(share.batch())).send(share.batch()));
    // If its worker died mid-call, the doubt must show without a second turn on a long queue.
    return step(call, () -> look(share).or(call)).orElseThrow();
  }

  /** A batch that goes on waiting takes no place on the task queue. */
  Step sendIfDue(Share share, @Nullable List<JsonNode> left) {
    return step(() -> look(share), () -> look(share)).orElseGet(() -> send(share, left));
  }

  private static Optional<Step> look(Share share) {
    return Optional.ofNullable(Stubs.local("Read the ledger").look(share.batch()));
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
  Totals delegate(Share share) {
    finishWriting();
    if (!cancel.isRequested()) {
      Children children = Children.start(share);
      screen.delegated(share);
      cancel.onceWritten(children::cancel);
      if (!CollectionInput.underCron()) {
        children.awaitAll();
      }
      finishWriting();
    }
    return retries.persist(
        Cause.LEDGER, () -> Stubs.local("Add up the outcomes").totals(share.batch()));
  }

  /** Does nothing once a cancel was requested, when the SDK would close the run instead. */
  void continueAsNew(Share next, @Nullable List<JsonNode> left) {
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
    Ruling ruling = Cancel.despite(() -> ask(resolution));
    if (!ruling.taken()) {
      throw ApplicationFailure.newNonRetryableFailure(ruling.message(), "DecisionRefused");
    }
    owesAnAnswer = true;
    pause.wake();
    return ruling.message();
  }

  private Ruling ask(Resolution resolution) {
    // An update can arrive in a continued run's first task, ahead of the run's own code.
    if (share == null && !Workflow.await(Duration.ofSeconds(1), () -> share != null)) {
      return new Ruling(false, "This run has made no attempt yet.");
    }
    if (requireNonNull(share).batch().size() != 1) {
      return new Ruling(
          false,
          "This run has children, and makes no attempt itself. Send the decision to the child that needs it.");
    }
    try {
      return Stubs.local(resolution.decision().word() + ", says " + resolution.by())
          .decide(requireNonNull(share).batch(), resolution);
    } catch (ActivityFailure failure) {
      return new Ruling(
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
