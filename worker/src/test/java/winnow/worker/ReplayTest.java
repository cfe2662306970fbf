package winnow.worker;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.testing.WorkflowReplayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import winnow.workflows.runtime.bank.ReconciliationWorkflowImpl;
import winnow.workflows.runtime.collection.CollectionWorkflowImpl;
import winnow.workflows.runtime.collection.DailyCollectionWorkflowImpl;
import winnow.workflows.runtime.collection.LookupWorkflowImpl;
import winnow.workflows.runtime.collection.RetryCollectionWorkflowImpl;
import winnow.workflows.runtime.lake.ArchiveWorkflowImpl;
import winnow.workflows.runtime.operator.DebtWorkflowImpl;
import winnow.workflows.runtime.operator.OperatorWorkflowImpl;

/** Today's code must replay what earlier code recorded, or a deploy would strand open workflows. */
class ReplayTest {
  static final Path HISTORIES = Path.of("src/test/resources/histories");

  static List<Path> histories() throws IOException {
    try (Stream<Path> files = Files.walk(HISTORIES)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static void replay(String json) throws Exception {
    try (TestWorkflowEnvironment server =
        TestWorkflowEnvironment.newInstance(Embedded.options().build())) {
      WorkflowReplayer.replayWorkflowExecution(
          WorkflowExecutionHistory.fromJson(json),
          server,
          CollectionWorkflowImpl.class,
          DailyCollectionWorkflowImpl.class,
          ReconciliationWorkflowImpl.class,
          RetryCollectionWorkflowImpl.class,
          LookupWorkflowImpl.class,
          ArchiveWorkflowImpl.class,
          OperatorWorkflowImpl.class,
          DebtWorkflowImpl.class);
    }
  }

  @ParameterizedTest
  @MethodSource("histories")
  void aRecordedHistoryReplaysAndAnAlteredOneDoesNot(Path history) throws Exception {
    String json = Files.readString(history);

    replay(json);

    assertThatThrownBy(
            () ->
                replay(
                    json.replaceAll(
                        "(\"activityType\":\\{\"name\":\"|\"markerName\":\")", "$1Other")))
        .hasMessageContaining("Failure handling event");
  }
}
