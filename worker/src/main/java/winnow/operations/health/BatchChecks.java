package winnow.operations.health;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import winnow.ledger.control.Brake;
import winnow.ledger.query.OpenBatches;
import winnow.workflows.Cause;
import winnow.workflows.activity.Advice;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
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
                        "The brake is on: "
                            + why
                            + ". Nothing is sent until `winnow resume` lifts it.",
                        "winnow resume"));
  }

  static Stream<Problem> parked(Situation now) {
    return now.open().stream()
        .flatMap(
            batch ->
                batch.parked().filter(parked -> parked.cause() != Cause.REVIEW).stream()
                    .map(parked -> parked(batch, parked, isAbandoned(now, batch))));
  }

  /** One problem for each list, however many batches it has. */
  static Stream<Problem> heldForReview(Situation now) {
    return now.open().stream()
        .filter(
            batch -> batch.parked().filter(parked -> parked.cause() == Cause.REVIEW).isPresent())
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
        Advice.on(
            Cause.REVIEW, childWaits || idIsReused ? batch.runId() : batch.listWorkflowId(), null);
    return advised(
            ProblemKind.REVIEW,
            batch.runId(),
            "Needs attention: "
                + batch.listWorkflowId()
                + ", cause review. "
                + batch.parked().orElseThrow().why(),
            advice)
        .inWorkflow(childWaits ? batch.workflowId() : batch.listWorkflowId())
        .onDate(batch.collectionDate());
  }

  private static Problem advised(ProblemKind kind, String subject, String text, Advice advice) {
    return Problem.of(kind, subject, text + " " + advice.money(), advice.choices().get(0).command())
        .withAdvice(
            advice.choices().stream()
                .map(choice -> choice.when() + ": " + choice.command())
                .toList());
  }

  private static Problem parked(
      OpenBatches.OpenBatch batch, Step.Parked parked, boolean abandoned) {
    Call call = requireNonNull(parked.call());
    Advice advice = batch.advice(!abandoned);
    return advised(
            ProblemKind.of(parked.cause()),
            call.attempt(),
            batch.headline() + ". " + parked.why(),
            advice)
        .inWorkflow(batch.workflowId())
        .onDate(batch.collectionDate());
  }

  static Stream<Problem> abandoned(Situation now) {
    return now.open().stream().filter(batch -> isAbandoned(now, batch)).map(BatchChecks::abandoned);
  }

  private static Problem abandoned(OpenBatches.OpenBatch batch) {
    // Its workflow ID may name a newer run by now, which must not be cancelled with it.
    String cancel =
        "winnow cancel " + Text.shellWord(batch.replaced() ? batch.runId() : batch.workflowId());
    Call call = batch.parked().map(Step.Parked::call).orElse(null);
    return Problem.of(
            ProblemKind.WORKFLOW_GONE,
            batch.runId() + " " + batch.workflowId(),
            "Workflow gone: "
                + batch.workflowId()
                + ", "
                + Text.entries(batch.open())
                + " open, and nothing will send them. "
                + (call == null ? "`" + cancel + "` closes them." : "Decide its attempt."),
            call == null ? cancel : "winnow attempt " + call.attempt())
        .inWorkflow(batch.workflowId())
        .onDate(batch.collectionDate());
  }

  private static boolean isAbandoned(Situation now, OpenBatches.OpenBatch batch) {
    return now.temporal() != null && now.temporal().abandoned().contains(batch);
  }

  private BatchChecks() {}
}
