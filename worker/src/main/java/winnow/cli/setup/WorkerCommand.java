package winnow.cli.setup;

import picocli.CommandLine.Command;
import winnow.cli.support.Subcommand;
import winnow.worker.WorkerService;

@Command(
    name = "worker",
    description =
        "Run the worker. It waits for Temporal if that is down. SIGTERM lets calls in flight finish.",
    footer = "  winnow worker --config winnow.yaml")
public final class WorkerCommand extends Subcommand {
  @Override
  public Integer call() throws InterruptedException {
    WorkerService service = new WorkerService();
    // The hook is in place before the first claim.
    Runtime.getRuntime().addShutdownHook(new Thread(service::close, "stop"));
    service.open(config(), terminal().environment());
    return untilStopped();
  }
}
