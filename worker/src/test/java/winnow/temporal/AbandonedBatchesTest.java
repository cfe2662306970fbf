package winnow.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.ledger.query.OpenBatches;
import winnow.testing.BooksCase;
import winnow.workflows.activity.BatchRef;

/** No worker runs, so each workflow stays as the test leaves it. */
class AbandonedBatchesTest extends BooksCase {
  private final AtomicInteger questions = new AtomicInteger();
  @AutoClose Gateway gateway;
  @AutoClose Server server;

  @BeforeEach
  void connect() throws IOException {
    books.site.set("provider.batch_size", 1);
    gateway = new Gateway();
    gateway.rule =
        (method, headers, answer) -> {
          if (method.equals("DescribeWorkflowExecution")) {
            questions.incrementAndGet();
          }
          return false;
        };
    server = Server.open(gateway.environment(), "a test", null);
  }

  private List<OpenBatches.OpenBatch> open() {
    return new OpenBatches(books.ledger()).open();
  }

  private List<OpenBatches.OpenBatch> abandoned() {
    return new AbandonedBatches(
            new Runs(server, books.site.taskQueue), new OpenBatches(books.ledger()))
        .among(open(), Set.of());
  }

  private WorkflowStub start(String id) {
    WorkflowStub stub =
        server
            .client()
            .newUntypedWorkflowStub(
                "Any",
                WorkflowOptions.newBuilder()
                    .setWorkflowId(id)
                    .setTaskQueue(books.site.taskQueue)
                    .build());
    stub.start();
    return stub;
  }

  @Test
  void childrenThatAreYetToStartCostOneQuestionAndAreAbandonedOnceTheirParentEnds() {
    books.store(MONDAY, true, "[1, 2, 3, 4, 5]");
    WorkflowStub parent = start(open().get(0).listWorkflowId());

    assertThat(abandoned()).isEmpty();
    assertThat(questions).as("about the first child, and about the parent").hasValue(2);

    parent.terminate("a test");
    assertThat(abandoned()).hasSize(5);
  }

  @Test
  void aParentThatIsStillStartingChildrenHidesNoLostCallAndNoOtherList() {
    BatchRef list = books.store(MONDAY, true, "[1, 2, 3, 4]");
    books.doubt(list.batch(4));
    books.store(MONDAY, false, "[5]");
    List<OpenBatches.OpenBatch> open = open();
    start(open.get(0).listWorkflowId());
    start(open.get(0).workflowId()).terminate("a test");

    assertThat(abandoned()).containsExactly(open.get(0), open.get(3), open.get(4));
  }
}
