package winnow.cli.bank;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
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
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setWorkflowId(id)
            .setTaskQueue(config.taskQueue())
            .setStaticSummary("Fetch what the bank says of debits")
            .build();
    String type = ReconciliationWorkflow.class.getSimpleName();
    WorkflowStub workflow = server.client().newUntypedWorkflowStub(type, options);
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
    Future<Reconciliation> result = workflow.getResultAsync(Reconciliation.class);
    Optional<String> obstacle = Optional.empty();
    while (obstacle.isEmpty()) {
      try {
        return Optional.of(
            requireNonNull(Uninterruptibles.getUninterruptibly(result, BETWEEN_LOOKS)));
      } catch (TimeoutException e) {
        obstacle = obstacle();
      } catch (ExecutionException e) {
        terminal.note(
            "The run %s ended without a result. `winnow status %1$s` says why."
                .formatted(workflowId));
        return Optional.empty();
      }
    }
    terminal.note(obstacle.get() + " The run " + workflowId + " stays open, and keeps trying.");
    return Optional.empty();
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
