package winnow.cli.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.Map;
import winnow.workflows.format.Text;

/**
 * A command's output streams, environment and clock. Results go to {@code out}, and all else to
 * {@code err}.
 *
 * @param interactive whether a person is watching a screen
 */
public record Terminal(
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    Clock clock,
    boolean interactive) {
  @SuppressWarnings("SystemConsoleNull") // Null is how Java 17 says that there is no terminal.
  public static Terminal system() {
    return new Terminal(
        writer(FileDescriptor.out, false),
        writer(FileDescriptor.err, true),
        System.getenv(),
        Clock.systemUTC(),
        System.console() != null);
  }

  private static PrintWriter writer(FileDescriptor stream, boolean eachLine) {
    return new PrintWriter(new FileOutputStream(stream), eachLine, UTF_8);
  }

  /** One line of a result. Whatever it quotes stays text. */
  public void say(String line) {
    out.println(Text.line(line, Integer.MAX_VALUE));
  }

  public void note(String line) {
    out.flush();
    err.println(Text.line(line, Integer.MAX_VALUE));
  }
}
