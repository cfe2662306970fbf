package winnow.operations.health;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import winnow.ledger.control.Brake;
import winnow.ledger.query.OpenBatches;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Advice;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems of open batches, and the brake that stops them all. */
final class BatchChecks {
  static Stream<Problem> brake(Situation now) {
    return new Brake(now.ledger())
        .reason().stream()
            .map(
                why ->
                    Problem.of(
                        ProblemKind.BRAKE,
                        "",
                        "The brake is on: " + why + ". Nothing is sent until a person lifts it.",
                        new Remedy(
                            "After you have fixed the cause, lift the brake",
                            Action.resume(now.ledger().read(Brake::isOnSinceAdoption)))));
  }

  static Stream<Problem> parked(Situation now) {
    return Stream.of(Cause.CONTRADICTED, Cause.IN_DOUBT, Cause.REFUSED)
        .flatMap(
            cause -> {
              List<OpenBatches.OpenBatch> alike = parkedFor(cause, now).toList();
              return alike.stream()
                  .map(
                      batch ->
                          parked(
                              now,
                              batch,
                              alike.size() > 1 && batch.equals(alike.get(0))
                                  ? inBulk(cause)
                                  : List.of()));
            });
  }

  private static Stream<OpenBatches.OpenBatch> parkedFor(Cause cause, Situation now) {
    return now.open().stream()
        .filter(batch -> batch.parked().filter(parked -> parked.cause() == cause).isPresent());
  }

  private static Problem parked(Situation now, OpenBatches.OpenBatch batch, List<Remedy> inBulk) {
    Step.Parked parked = batch.parked().orElseThrow();
    Advice advice = batch.advice(!isAbandoned(now, batch));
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

  /** One problem for each list, however many batches it has. */
  static Stream<Problem> heldForReview(Situation now) {
    return parkedFor(Cause.REVIEW, now)
        .collect(groupingBy(OpenBatches.OpenBatch::runId, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(batches -> heldForReview(now, batches.get(0)));
  }

  private static Problem heldForReview(Situation now, OpenBatches.OpenBatch batch) {
    // Under cron a batch's own workflow waits, and the list's workflow ID stands for the whole
    // series.
    boolean childWaits =
        !batch.workflowId().equals(batch.listWorkflowId())
            && now.temporal() != null
            && now.temporal().running().contains(batch.workflowId());
    boolean idIsReused =
        new OpenBatches(now.ledger())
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

  static Stream<Problem> abandoned(Situation now) {
    return now.open().stream().filter(batch -> isAbandoned(now, batch)).map(BatchChecks::abandoned);
  }

  private static Problem abandoned(OpenBatches.OpenBatch batch) {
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

  private static boolean isAbandoned(Situation now, OpenBatches.OpenBatch batch) {
    return now.temporal() != null && now.temporal().abandoned().contains(batch);
  }

  private BatchChecks() {}
}
