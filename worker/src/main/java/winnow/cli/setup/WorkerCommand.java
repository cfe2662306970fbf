package winnow.cli.setup;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import winnow.cli.support.Subcommand;
import winnow.worker.WorkerService;

@Command(
    name = "worker",
    description = "Run the worker. SIGTERM lets calls in flight finish.",
    footer = "  winnow worker --config winnow.yaml")
public final class WorkerCommand extends Subcommand {
  @Override
  public Integer call() throws InterruptedException {
    // The hook is in place before the first claim, and a stop waits for the start to finish.
    CompletableFuture<Optional<WorkerService>> started = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> started.join().ifPresent(WorkerService::close), "stop"));
    try {
      started.complete(Optional.of(WorkerService.start(config(), terminal().environment())));
    } finally {
      started.complete(Optional.empty());
    }
    return untilStopped();
  }
}
