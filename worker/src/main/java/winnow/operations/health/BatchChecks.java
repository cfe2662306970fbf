package winnow.operations.health;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.config.Config;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.ledger.sending.StalledLookups;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Advice;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems of open batches, and of the brake and the look-ups that they wait for. */
record BatchChecks(
    Config config, Ledger ledger, List<OpenBatch> open, TemporalChecks.Findings temporal) {
  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    new Brake(ledger).reason().map(this::brake).ifPresent(problems::add);
    for (Cause cause : List.of(Cause.CONTRADICTED, Cause.IN_DOUBT, Cause.REFUSED)) {
      List<OpenBatch> alike = parkedFor(cause);
      for (OpenBatch batch : alike) {
        boolean firstOfSeveral = alike.size() > 1 && batch.equals(alike.get(0));
        problems.add(parked(batch, firstOfSeveral ? inBulk(cause) : List.of()));
      }
    }
    // One problem for each list, however many batches it has.
    Set<String> heldLists = new HashSet<>();
    for (OpenBatch batch : parkedFor(Cause.REVIEW)) {
      if (heldLists.add(batch.runId())) {
        problems.add(heldForReview(batch));
      }
    }
    open.stream().filter(this::isAbandoned).map(BatchChecks::abandoned).forEach(problems::add);
    ledger.read(StalledLookups::find).map(this::stalled).ifPresent(problems::add);
    return problems;
  }

  private Problem brake(String why) {
    Action resume = Action.resume(ledger.read(Brake::isOnSinceAdoption));
    return Problem.of(
        ProblemKind.BRAKE,
        "",
        "The brake is on: " + why + ". Nothing is sent until a person lifts it.",
        new Remedy("After you have fixed the cause, lift the brake", resume));
  }

  private List<OpenBatch> parkedFor(Cause cause) {
    return open.stream()
        .filter(batch -> batch.parked().filter(parked -> parked.cause() == cause).isPresent())
        .toList();
  }

  private Problem parked(OpenBatch batch, List<Remedy> inBulk) {
    Step.Parked parked = batch.parked().orElseThrow();
    Advice advice = batch.advice(!isAbandoned(batch));
    return Problem.of(
            ProblemKind.of(parked.cause()),
            requireNonNull(parked.call()).attempt(),
            batch.headline() + ". " + parked.why() + " " + advice.money(),
            Stream.concat(advice.remedies().stream(), inBulk.stream()).toList())
        .inWorkflow(batch.workflowId())
        .onDate(batch.collectionDate());
  }

  /** Offered once, with the first of several batches that are parked for one cause. */
  private static List<Remedy> inBulk(Cause cause) {
    Remedy recheck =
        new Remedy(
            "After you have corrected provider.reply, read every parked batch's reply again",
            Action.resolveAll(Decision.RECHECK));
    Remedy sendAgain =
        new Remedy(
            "After you have fixed the cause, send every such batch again",
            Action.resolveAll(Decision.RETRY));
    return switch (cause) {
      case REFUSED -> List.of(sendAgain, recheck);
      case IN_DOUBT -> List.of(recheck);
      default -> List.of();
    };
  }

  private Problem heldForReview(OpenBatch batch) {
    // Under cron a batch's own workflow waits, and the list's workflow ID stands for the whole
    // series.
    boolean childWaits =
        !batch.workflowId().equals(batch.listWorkflowId())
            && temporal.running().contains(batch.workflowId());
    boolean idIsReused =
        new OpenBatches(ledger)
            .batchesOf(batch.listWorkflowId())
            .filter(newest -> !newest.list().equals(batch.runId()))
            .isPresent();
    Advice advice =
        Advice.withoutACall(
            Cause.REVIEW, childWaits || idIsReused ? batch.runId() : batch.listWorkflowId());
    return Problem.of(
            ProblemKind.REVIEW,
            batch.runId(),
            "Needs attention: "
                + batch.listWorkflowId()
                + ", cause review. "
                + batch.parked().orElseThrow().why()
                + " "
                + advice.money(),
            advice.remedies())
        .inWorkflow(childWaits ? batch.workflowId() : batch.listWorkflowId())
        .onDate(batch.collectionDate());
  }

  private static Problem abandoned(OpenBatch batch) {
    // Its workflow ID may name a newer run by now, which must not be cancelled with it.
    Action cancel = Action.cancel(batch.replaced() ? batch.runId() : batch.workflowId(), true);
    Call call = batch.parked().map(Step.Parked::call).orElse(null);
    return Problem.of(
            ProblemKind.WORKFLOW_GONE,
            batch.runId() + " " + batch.workflowId(),
            "Workflow gone: "
                + batch.workflowId()
                + ", "
                + Text.entries(batch.open())
                + " open, and nothing will send them.",
            call == null
                ? new Remedy("To close them", cancel)
                : new Remedy(
                    "Decide its attempt, after you have seen who was in it",
                    Action.attempt(call.attempt())))
        .inWorkflow(batch.workflowId())
        .onDate(batch.collectionDate());
  }

  private boolean isAbandoned(OpenBatch batch) {
    return temporal.abandoned().contains(batch);
  }

  /** Waiting for a call's result is no problem, unless the look-ups for it get nowhere. */
  private Problem stalled(StalledLookups stalled) {
    BusinessCalendar calendar = config.calendar();
    Instant heldUntil = stalled.heldUntil();
    String cause =
        heldUntil != null
            ? "The provider has asked for no look-ups until " + calendar.show(heldUntil) + "."
            : stalled.lastFailure() != null
                ? "The last look-up failed. " + stalled.lastFailure()
                : "No look-up has ended since then. No worker may be running, or provider.lookup.next may never give null.";
    return Problem.of(
        ProblemKind.LOOKUP,
        "lookup",
        "Winnow cannot learn the result of %s, which the provider may have charged. A look-up has been due since %s. %s"
            .formatted(
                Text.count(stalled.calls(), "submitted call"),
                calendar.show(stalled.since()),
                cause),
        new Remedy("To see the last look-up", Action.attempt(stalled.attemptId())));
  }
}
