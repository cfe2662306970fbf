package winnow.cli.support;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that every command takes, and the terminal that it runs on. */
@CommandLine.Command(versionProvider = RootCommand.Version.class)
public abstract class RootCommand {
  final Terminal terminal;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show Winnow's version.")
  boolean version;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = CommandLine.ScopeType.INHERIT,
      description = "The configuration. Default: WINNOW_CONFIG, else winnow.yaml.")
  @Nullable Path config;

  /** The build writes the version into the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = RootCommand.class.getPackage().getImplementationVersion();
      return new String[] {"winnow " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }

  protected RootCommand(Terminal terminal) {
    this.terminal = terminal;
  }
}
