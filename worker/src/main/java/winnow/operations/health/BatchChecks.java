package winnow.operations.health;

import java.util.stream.Stream;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Brake;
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
                batch.parked().stream()
                    .map(parked -> parked(batch, parked, isAbandoned(now, batch))));
  }

  private static Problem parked(
      OpenBatches.OpenBatch batch, Step.Parked parked, boolean abandoned) {
    Call call = parked.call();
    Advice all =
        Advice.on(parked.cause(), batch.workflowId(), call == null ? null : call.attempt());
    Advice advice = abandoned ? all.withoutRetry() : all;
    return Problem.of(
            ProblemKind.of(parked.cause()),
            call == null ? batch.runId() : call.attempt(),
            "Needs attention: "
                + batch.workflowId()
                + ", "
                + Text.entries(call == null ? batch.open() : call.entries())
                + ", cause "
                + parked.cause().word()
                + (call == null ? "" : ", attempt " + call.attempt())
                + ". "
                + parked.why()
                + " "
                + advice.money(),
            advice.choices().get(0).command())
        .withAdvice(
            advice.choices().stream()
                .map(choice -> choice.when() + ": " + choice.command())
                .toList())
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
