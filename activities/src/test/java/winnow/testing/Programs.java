package winnow.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The servers that tests start for themselves. */
public final class Programs {
  /** Finds a program on PATH. Without it the test is skipped or, in CI, fails. */
  public static Path require(String name, Path... alsoIn) {
    Optional<Path> found =
        Stream.concat(
                Stream.of(alsoIn),
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)).map(Path::of))
            .map(folder -> folder.resolve(name))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      assertThat(System.getenv("CI"))
          .as("`%s` is not on PATH, and no test may be skipped in CI", name)
          .isNull();
      System.err.println("SKIPPED: this test needs `" + name + "` on PATH.");
    }
    assumeTrue(found.isPresent(), "`" + name + "` is not on PATH");
    return found.get();
  }

  public static int freePort() {
    try (ServerSocket probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command to its end, and returns what it printed. Fails unless it exits 0. */
  public static String run(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s printed: %s", command.command(), output).isZero();
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private Programs() {}
}
