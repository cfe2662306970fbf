package winnow.cli.support;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import winnow.config.Config;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;

/** What every command has: the terminal, and a way to the configuration and to Temporal. */
@Command(footerHeading = "%nExample:%n", sortOptions = false)
public abstract class Subcommand implements Callable<Integer> {
  @CommandLine.ParentCommand private @Nullable RootCommand root;

  protected final Terminal terminal() {
    return requireNonNull(root).terminal;
  }

  protected final void say(String line) {
    terminal().say(line);
  }

  protected final Config config() {
    Path given = requireNonNull(root).config;
    Map<String, String> environment = terminal().environment();
    return Config.load(
        given != null ? given : Path.of(environment.getOrDefault("WINNOW_CONFIG", "winnow.yaml")),
        environment,
        terminal().clock());
  }

  /** Under the person's name, so that history says who started or cancelled a run. */
  protected final Server connect() {
    return Server.connect(terminal().environment(), ActorOptions.login() + " (winnow)", null);
  }

  /** For what the ledger alone can do. If Temporal is out of reach this says so, and goes on. */
  protected final <T> T withRunsIfReachable(Config config, Function<Optional<Runs>, T> work) {
    Server server;
    try {
      server = connect();
    } catch (TemporalException e) {
      terminal().note(e.getMessage() + " Going on with the ledger alone.");
      return work.apply(Optional.empty());
    }
    try (server) {
      return work.apply(Optional.of(new Runs(server, config.taskQueue())));
    }
  }

  /** Blocks until the process is told to stop. */
  protected static int untilStopped() throws InterruptedException {
    new CountDownLatch(1).await();
    return Exit.DONE;
  }
}
