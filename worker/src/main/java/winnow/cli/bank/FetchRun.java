package winnow.cli.bank;

import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import winnow.cli.collect.CollectionJob;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;
import winnow.workflows.CollectionState;
import winnow.workflows.Reconciliation;
import winnow.workflows.ReconciliationWorkflow;
import winnow.workflows.Status;

/** A run of {@link ReconciliationWorkflow} that a command has started. */
record FetchRun(Terminal terminal, Runs runs, WorkflowStub workflow, String workflowId) {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(3);

  static FetchRun start(Terminal terminal, Config config, Server server) {
    String id = "reconcile-" + CollectionJob.newKey(config.today());
    WorkflowStub workflow =
        server
            .client()
            .newUntypedWorkflowStub(
                ReconciliationWorkflow.class.getSimpleName(),
                WorkflowOptions.newBuilder()
                    .setWorkflowId(id)
                    .setTaskQueue(config.taskQueue())
                    .setStaticSummary("Fetch what the bank says of debits")
                    .build());
    try {
      workflow.start();
    } catch (WorkflowException e) {
      throw new TemporalException(
          "Temporal did not confirm the start. It is safe to run the command again.", e);
    }
    return new FetchRun(terminal, new Runs(server, config.taskQueue()), workflow, id);
  }

  /** Empty, once it has said why, if the run has to wait or did not end well. */
  Optional<Reconciliation> await() {
    CompletableFuture<Optional<Reconciliation>> result =
        workflow.getResultAsync(Reconciliation.class).thenApply(Optional::of);
    try {
      while (true) {
        Optional<Reconciliation> done =
            result
                .copy()
                .completeOnTimeout(
                    Optional.empty(), BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (done.isPresent()) {
          return done;
        }
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) {
          terminal.note(
              obstacle.get() + " The run " + workflowId + " stays open, and keeps trying.");
          return Optional.empty();
        }
      }
    } catch (CompletionException e) {
      terminal.note(
          "The run "
              + workflowId
              + " ended without a result. `winnow status "
              + workflowId
              + "` says why.");
      return Optional.empty();
    }
  }

  private Optional<String> obstacle() {
    return runs.pollers(terminal.clock().instant()).isEmpty()
        ? Optional.of("No worker polls the task queue.")
        : runs.status(workflowId)
            .filter(
                status ->
                    status.state() == CollectionState.WAITING
                        || status.state() == CollectionState.NEEDS_ATTENTION)
            .map(Status::detail);
  }
}
