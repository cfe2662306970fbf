package winnow.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real Temporal server of the tests' own, and its CLI. */
public final class TemporalServer implements AutoCloseable {
  private static TemporalServer shared;

  private final Path program = Programs.require("temporal");
  private final int port = Programs.freePort();
  private final List<String> flags;
  private Process process;

  public TemporalServer(String... flags) {
    this.flags = List.of(flags);
    start();
  }

  /** One server for all the tests of a run. Each has a task queue of its own. */
  public static synchronized TemporalServer shared() {
    if (shared == null) {
      shared =
          new TemporalServer(
              "--dynamic-config-value", "history.workflowIdReuseMinimalInterval=\"0s\"");
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  public void start() {
    ProcessBuilder command =
        command(
            "server",
            "start-dev",
            "--headless",
            "--ip",
            "127.0.0.1",
            "--port",
            "" + port,
            "--dynamic-config-value",
            "frontend.enableServerVersionCheck=false");
    command.command().addAll(flags);
    try {
      process =
          command.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> command("workflow", "list", "--limit", "1").start().waitFor() == 0);
  }

  public Map<String, String> environment() {
    return Map.of("TEMPORAL_ADDRESS", "127.0.0.1:" + port, "TEMPORAL_VERSION_CHECK_DISABLED", "1");
  }

  /** Runs the Temporal CLI, and returns what it printed. Fails unless it exits 0. */
  public String cli(String... words) {
    return Programs.run(command(words));
  }

  private ProcessBuilder command(String... words) {
    ProcessBuilder command = new ProcessBuilder(new ArrayList<>(List.of(program.toString())));
    command.command().addAll(List.of(words));
    command.environment().keySet().removeIf(name -> name.startsWith("TEMPORAL_"));
    command.environment().putAll(environment());
    return command;
  }

  /** As in a crash. {@link #start} brings it back. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
