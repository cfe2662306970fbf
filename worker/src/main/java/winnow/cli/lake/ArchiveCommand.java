package winnow.cli.lake;

import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Instant;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.config.LakeConfig;
import winnow.operations.BadInputException;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;
import winnow.workflows.ArchiveResult;
import winnow.workflows.ArchiveWorkflow;
import winnow.workflows.format.Text;

@Command(
    name = "archive",
    description = "Bring the lake up to date with the ledger and with Kafka now.",
    footer = {"  winnow archive --dry-run", "  winnow archive --wait"})
public final class ArchiveCommand extends Subcommand {
  @Option(names = "--wait", description = "Wait for the pass, and show what it copied.")
  private boolean waitForIt;

  @Option(
      names = "--dry-run",
      description = "Show the tables and a few decoded records. Write nothing.")
  private boolean dryRun;

  @Override
  public Integer call() {
    if (waitForIt && dryRun) {
      throw new BadInputException("Give either --wait or --dry-run.");
    }
    Config config = config();
    LakeConfig lake = config.requireLake();
    return dryRun ? new ArchivePreview(terminal(), config).show(lake) : start(config);
  }

  /**
   * It is a pass of its own, since one that is running may have begun before the newest records.
   */
  private int start(Config config) {
    try (Server server = connect()) {
      String queue = config.taskQueue();
      String id = "archive-" + queue + "-" + UUID.randomUUID().toString().substring(0, 8);
      WorkflowStub pass =
          server
              .client()
              .newUntypedWorkflowStub(
                  ArchiveWorkflow.class.getSimpleName(),
                  WorkflowOptions.newBuilder().setWorkflowId(id).setTaskQueue(queue).build());
      pass.start();
      terminal().note("Started " + id + ".");
      if (new Runs(server, queue).pollers(config.clock().instant()).isEmpty()) {
        terminal()
            .note(
                "No worker polls the task queue "
                    + queue
                    + ". Nothing is copied until `winnow worker` runs.");
      }
      return waitForIt ? show(pass.getResult(ArchiveResult.class)) : Exit.DONE;
    } catch (WorkflowException e) {
      throw new TemporalException(
          "The pass "
              + e.getExecution().getWorkflowId()
              + " was not started, or did not run to its end. Nothing is lost or doubled: run this again.",
          e);
    }
  }

  private int show(ArchiveResult result) {
    for (ArchiveResult.Source source : result.sources()) {
      if (source.failure() != null) {
        say("FAILED  " + source.name() + ": " + source.failure());
      } else if (source.records() > 0 || source.lag() > 0) {
        String copied =
            Text.count(source.records(), "row") + ", " + Text.count(source.bytes(), "byte");
        say("ok      " + source.name() + ": " + copied + ", lag " + Text.number(source.lag()));
      }
      for (ArchiveResult.Loss loss : source.losses()) {
        say("LOST    Found at " + Instant.ofEpochMilli(loss.foundAt()) + ": " + loss.text());
      }
    }
    say(result.summary());
    return result.failed() > 0 ? Exit.FAILED : Exit.DONE;
  }
}
