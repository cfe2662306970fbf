package winnow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.Site;

/**
 * The checkout's launcher and the image's. Winnow's classes reach them through WINNOW_CLASSPATH.
 */
class LaunchersTest {
  @TempDir Path checkout;

  /** A checkout whose jar is empty and up to date, so that the launcher builds nothing. */
  @BeforeEach
  void copyTheLaunchers() throws IOException {
    Files.copy(Path.of("../winnow"), checkout.resolve("winnow"));
    Files.copy(Path.of("../deploy/entrypoint.sh"), checkout.resolve("entrypoint.sh"));
    Files.createDirectories(checkout.resolve("worker/src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(checkout.resolve("worker/pom.xml"));
    Path target = Files.createDirectories(checkout.resolve("worker/target"));
    new JarOutputStream(Files.newOutputStream(target.resolve("winnow.jar")), new Manifest())
        .close();
    Files.setLastModifiedTime(
        Files.createFile(target.resolve("winnow.jsa")),
        FileTime.from(Instant.now().plus(Duration.ofHours(1))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"winnow", "entrypoint.sh"})
  void runningOutOfMemoryIsAFailureAndNotACallForAttention(String launcher) throws Exception {
    Site.Ran ran = run(launcher, "-Xmx4m", "demo");

    assertThat(ran.err()).contains("OutOfMemoryError");
    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.out()).doesNotContain("OutOfMemory");
    assertThat(checkout).isDirectoryNotContaining("glob:**/{hs_err,core}*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"winnow", "entrypoint.sh"})
  void classesAreFoundInWinnowClasspath(String launcher) throws Exception {
    Site.Ran ran = run(launcher, "", "--help");

    assertThat(ran.code()).isZero();
    assertThat(ran.out()).contains("Usage: winnow");
  }

  @Test
  void aCommandThatIsStoppedLeavesNoCopyOfItsFile(@TempDir Path folder) throws Exception {
    try (Site site = new Site(folder).withLedger()) {
      ProcessBuilder command =
          command("winnow", "", "withdraw", "--file", "/dev/stdin", "--note", "paid");
      command.environment().putAll(site.environment);
      command.environment().put("WINNOW_CONFIG", folder.resolve("winnow.yaml").toString());
      Process process = command.start();
      try {
        await().atMost(Duration.ofMinutes(1)).until(this::hasACopy);

        process.toHandle().destroy(); // SIGTERM, with its input still open.

        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(hasACopy()).isFalse();
      } finally {
        process.destroyForcibly();
      }
    }
  }

  private boolean hasACopy() {
    return Stream.of(checkout.toFile().listFiles())
        .anyMatch(folder -> new File(folder, "references").exists());
  }

  @Test
  void theKubernetesExampleStopsOldWorkersBeforeItStartsNewOnes() throws IOException {
    assertThat(Files.readString(Path.of("../docs/how-to/deployment.md")))
        .containsSubsequence("kind: Deployment", "strategy: {type: Recreate}");
  }

  private Site.Ran run(String launcher, String javaOptions, String argument) throws Exception {
    int code = command(launcher, javaOptions, argument).start().waitFor();
    return new Site.Ran(
        code, Files.readString(checkout.resolve("out")), Files.readString(checkout.resolve("err")));
  }

  private ProcessBuilder command(String launcher, String javaOptions, String... words) {
    ProcessBuilder process =
        new ProcessBuilder(launcher.endsWith(".sh") ? "sh" : "bash", launcher)
            .directory(checkout.toFile())
            .redirectOutput(checkout.resolve("out").toFile())
            .redirectError(checkout.resolve("err").toFile());
    process.command().addAll(List.of(words));
    process.environment().put("JAVA_OPTS", javaOptions + " -Djava.io.tmpdir=" + checkout);
    process.environment().put("WINNOW_CLASSPATH", System.getProperty("java.class.path"));
    return process;
  }
}
