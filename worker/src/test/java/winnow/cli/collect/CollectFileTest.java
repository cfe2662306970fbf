package winnow.cli.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.cli.Winnow;
import winnow.file.Line;
import winnow.starter.Starter;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.workflows.format.Json;

class CollectFileTest {
  private static final String DATE = "2027-01-04";
  private static final String UNSENT =
      "(?s).*Line (\\d+) and all after it may not have been sent.*--date " + DATE + ".*";

  @AutoClose Site site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).set("ids.pattern", "\\d+x*");
  }

  /** Each ID starts with its line's number. About 5,000 make a list. */
  private String longFile(int lines) {
    return site.write(
            "long.txt",
            IntStream.rangeClosed(1, lines)
                .mapToObj(line -> line + "x".repeat(200))
                .collect(joining("\n")))
        .toString();
  }

  /** The lines that the started workflows hold. */
  private List<Integer> linesIn(Stream<String> workflowIds) {
    try (Server server = Server.connect(site.environment, "test", null)) {
      return workflowIds
          .map(
              id ->
                  Json.read(
                      server
                          .client()
                          .fetchHistory(id)
                          .getEvents()
                          .get(0)
                          .getWorkflowExecutionStartedEventAttributes()
                          .getInput()
                          .getPayloads(0)
                          .getData()
                          .toStringUtf8()))
          .peek(input -> assertThat(input.path("collection_date").asText()).isEqualTo(DATE))
          .flatMap(input -> input.path("user_ids").valueStream())
          .map(id -> Integer.valueOf(id.asText().replace("x", "")))
          .toList();
    }
  }

  @Test
  void aBadLastLineStopsTheWholeFile() {
    Path file = site.write("ids.txt", "1\n2\nthree\n");

    Site.Ran run = site.winnow("collect", "--file", file.toString(), "--embedded");

    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err())
        .startsWith("Nothing was sent. " + file + ": line 3, \"three\"")
        .hasLineCount(1);
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void aTableIsCollectedAndItsUnreadColumnsAreNamed() {
    Site.Ran run =
        site.winnow(
            "collect",
            "--file",
            site.write("march.csv", "Name;User ID\nBo;1\nAl;2\n").toString(),
            "--embedded");

    assertThat(run.err()).contains("Not read: name.");
    assertThat(site.bank.calls).containsExactly(List.of("1", "2"));
  }

  @Test
  void aLongFileGoesAsSeveralListsOfOneDate() {
    site.environment.putAll(TemporalServer.shared().environment());

    Site.Ran run = site.winnow("collect", "--file", longFile(12_000), "--date", DATE);

    assertThat(run.code()).isZero();
    assertThat(run.out()).hasLineCount(3);
    assertThat(linesIn(run.out().lines()))
        .isEqualTo(IntStream.rangeClosed(1, 12_000).boxed().toList());
  }

  @Test
  void aStartThatFailsNamesTheFirstLineNotSent() {
    WorkflowServiceStubs temporal =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder()
                .setTarget(TemporalServer.shared().environment().get("TEMPORAL_ADDRESS"))
                .setRpcRetryOptions(
                    RpcRetryOptions.newBuilder().setMaximumAttempts(1).validateBuildWithDefaults())
                .build());
    // The first list gets through, and then the connection is gone.
    Parts parts =
        new Parts(
            Starter.on(
                WorkflowClient.newInstance(
                    temporal,
                    WorkflowClientOptions.newBuilder().setDataConverter(Json.CONVERTER).build()),
                site.taskQueue),
            LocalDate.parse(DATE),
            run -> temporal.shutdownNow());
    JsonNode half = TextNode.valueOf("x".repeat(400_000));
    IntStream.rangeClosed(1, 4).forEach(line -> parts.add(new Line(line, half)));

    assertThatThrownBy(parts::start)
        .isInstanceOf(TemporalException.class)
        .hasMessageMatching(UNSENT)
        .hasMessageContaining("Line 3 ");
  }

  @Test
  void sigtermExitsOneNamesTheLinesNotSentAndLeavesNoCopy(@TempDir Path temporary)
      throws IOException, InterruptedException {
    site.environment.putAll(TemporalServer.shared().environment());
    Path err = site.folder.resolve("err");
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Winnow.class.getName(),
                "collect",
                "--file",
                longFile(200_000),
                "--date",
                DATE)
            .directory(site.folder.toFile())
            .redirectError(err.toFile());
    command
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("TEMPORAL_") || name.startsWith("WINNOW_"));
    command.environment().putAll(site.environment);
    Process process = command.start();
    BufferedReader out = process.inputReader(UTF_8);
    List<String> started = new ArrayList<>(List.of(out.readLine(), out.readLine()));

    process.toHandle().destroy();

    out.lines().forEach(started::add);
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(Files.readString(err)).matches(UNSENT);
    int firstUnsent = Integer.parseInt(Files.readString(err).replaceFirst(UNSENT, "$1"));
    assertThat(firstUnsent).isGreaterThan(1);
    assertThat(linesIn(started.stream()).subList(0, firstUnsent - 1))
        .isEqualTo(IntStream.range(1, firstUnsent).boxed().toList());
    assertThat(temporary).isDirectoryNotContaining("glob:**/winnow-list*");
  }
}
