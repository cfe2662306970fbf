package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.failure.ApplicationFailure;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.starter.Starter;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;

/** What the Web UI shows of a collection's runs. */
class RunPagesTest extends OnServer {
  private List<Totals> memosOf(String filter) {
    return server
        .client()
        .listExecutions("TaskQueue='" + site.taskQueue + "' AND " + filter)
        .map(run -> (Totals) run.getMemo(Visibility.TOTALS, Totals.class))
        .toList();
  }

  @Test
  void aRunThatARefusalClosesIsDoneAndEachRunLeavesItsTotals() {
    site.bank.bad.add("1");
    startWorker();

    Totals result = workflows.result(workflows.collect(1, 2, 3));

    eventually(
        () ->
            assertThat(
                    memosOf(
                        "CollectionState='Done' AND CollectionDate='"
                            + result.collectionDate()
                            + "'"))
                .extracting(Totals::summary)
                .containsExactlyInAnyOrder("3 entries: 1 rejected, 2 pending.", result.summary()));
    assertThat(memosOf("ExecutionStatus='Completed'")).containsExactly(result);
  }

  @Test
  void aParentShowsItsParkedChildAndACancelledDoubtIsNotOfferedToBeSentAgain() {
    site.set("provider.batch_size", 1);
    site.bank.loseNextReply();
    startWorker();
    String parent = workflows.collect(1, 2);
    eventually(() -> assertThat(runs(PARKED)).hasSize(1));
    String child = runs(PARKED).get(0);
    String attempt = workflows.status(child).attempt();

    eventually(
        () ->
            assertThat(workflows.page(parent))
                .contains("1 collected", "1 batch needs a person", child));
    assertThat(workflows.page(child))
        .contains("{\"decision\": \"retry\", \"attempt\": \"" + attempt)
        .as("a call with no reply has nothing to read again")
        .doesNotContain("recheck");
    assertThatThrownBy(
            () -> workflows.stub(child).update("resolve", String.class, Map.of("by", "ops")))
        .cause()
        .isInstanceOfSatisfying(
            ApplicationFailure.class,
            mistake ->
                assertThat(
                        DefaultDataConverter.STANDARD_INSTANCE
                            .exceptionToFailure(mistake)
                            .getStackTrace())
                    .isEmpty());

    workflows.stub(parent).cancel();
    eventually(() -> assertThat(workflows.page(child)).doesNotContain("retry"));
    workflows.resolve(child, Decision.COLLECTED, attempt);

    assertThat(Starter.on(server.client()).find(parent).result().summary())
        .isEqualTo("2 entries: 2 collected.");
    assertThat(workflows.page(child)).contains("a test decided collected for call 1");
  }

  @Test
  void aHeldListOffersApprovalWithoutSomeEntriesAndItsPageKeepsWhoApprovedAndCancelled() {
    site.set("provider.request", "{items: .}").set("review.entry_over", Map.of("EUR", 100));
    startWorker();
    site.winnow("pause");
    String id =
        workflows.start(
            "CollectionWorkflow",
            workflows.options(),
            "{'user_ids': [{'user_id': 1, 'reference': 'large', 'amount': 900, 'currency': 'EUR'}, {'user_id': 2, 'amount': 9, 'currency': 'EUR'}]}");
    workflows.awaitState(id, CollectionState.NEEDS_ATTENTION);
    assertThat(workflows.page(id))
        .contains("{\"without\": [\"the reference\"], \"by\": \"your name\"}");
    assertThatThrownBy(
            () -> workflows.stub(id).update("approve", String.class, Map.of("by", "Your name")))
        .cause()
        .hasMessageContaining("still the example's");

    assertThat(
            workflows
                .stub(id)
                .update("approve", String.class, Map.of("by", "ann", "without", List.of("large "))))
        .startsWith("Answer to ann's approve: Approved, without 1 entry.");
    site.winnow("cancel", id, "--by", "bob");

    workflows.awaitState(id, CollectionState.DONE);
    assertThat(workflows.page(id))
        .containsPattern("Approved by ann, on \\w+ \\d{4}-")
        .containsPattern("Cancelled by bob, on \\w+ \\d{4}-");
  }

  private static final String PARKED =
      "WorkflowType='CollectionWorkflow' AND CollectionState='NeedsAttention'";
}
