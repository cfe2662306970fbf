package winnow.cli.support;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that every command takes, and the terminal that it runs on. */
public abstract class RootCommand {
  final Terminal terminal;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = CommandLine.ScopeType.INHERIT,
      description = "The configuration. Default: WINNOW_CONFIG, else winnow.yaml.")
  @Nullable Path config;

  protected RootCommand(Terminal terminal) {
    this.terminal = terminal;
  }
}
