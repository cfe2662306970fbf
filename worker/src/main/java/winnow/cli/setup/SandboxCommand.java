package winnow.cli.setup;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Subcommand;
import winnow.operations.BadInputException;
import winnow.sandbox.Sandbox;

@Command(
    name = "sandbox",
    description =
        "Serve a provider, a source and a bank statement to try Winnow on. It moves no money.",
    footer = "  winnow sandbox --users 50000")
public final class SandboxCommand extends Subcommand {
  @Option(names = "--port", description = "On 127.0.0.1. Default: ${DEFAULT-VALUE}.")
  private int port = 8750;

  @Option(names = "--users", description = "How many are due each day. Default: ${DEFAULT-VALUE}.")
  private int users = 10_000;

  @Override
  public Integer call() throws InterruptedException {
    if (port < 0 || port > 65_535 || users < 0 || users > 1_000_000) {
      throw new BadInputException("--port must be from 0 to 65535, and --users from 0 to 1000000.");
    }
    try (Sandbox sandbox = new Sandbox(port, users)) {
      say(
          "The sandbox is at "
              + sandbox.url()
              + ": GET /get-list-of-user-ids or /debts?date=DATE, POST /process-user-ids or /submit-user-ids, GET /result?key=KEY, GET /statement, GET /summary");
      terminal().out().flush();
      return untilStopped();
    }
  }
}
