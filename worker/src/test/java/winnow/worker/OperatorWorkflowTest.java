package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.history.v1.HistoryEvent;
import org.junit.jupiter.api.Test;
import winnow.testing.Bank;
import winnow.workflows.CollectionState;
import winnow.workflows.Visibility;
import winnow.workflows.format.Json;

/** An admin with no shell, on a real server. */
class OperatorWorkflowTest extends OnServer {
  private String operator() {
    return Visibility.operatorId(site.taskQueue);
  }

  /** {@code json} may use ' for ". */
  private JsonNode send(String update, String json) {
    return workflows
        .stub(operator())
        .update(update, JsonNode.class, Json.read(json.replace('\'', '"')));
  }

  private long foundByTheFilter() {
    return server
        .client()
        .listExecutions(
            "WorkflowId='"
                + operator()
                + "' AND CollectionState='NeedsAttention' AND ExecutionStatus='Running'")
        .count();
  }

  @Test
  void theBrakeShowsInTheFilterAndLiftingItWakesTheBatches() {
    startWorker();
    send("pause", "{'by': 'ann', 'note': 'provider outage'}");
    String waiting = workflows.collect(1);
    workflows.awaitState(waiting, CollectionState.WAITING);

    eventually(() -> assertThat(foundByTheFilter()).isOne());
    assertThat(workflows.page(operator())).contains("paused by ann", "Send ` resume `");
    assertThat(workflows.page(waiting))
        .contains("` resume ` to ` " + operator())
        .doesNotContain("by itself");

    send("resume", "{'by': 'ann'}");

    assertThat(workflows.result(waiting).collected()).isOne();
    assertThat(server.client().fetchHistory(waiting).getEvents())
        .anyMatch(HistoryEvent::hasWorkflowExecutionSignaledEventAttributes);
    eventually(() -> assertThat(foundByTheFilter()).isZero());
    assertThat(site.winnow("status").code()).isZero();
  }

  @Test
  void aDoubtWhoseWorkflowIsGoneCanBeLookedIntoAndDecided() {
    site.bank.scripts.add(users -> Bank.reply(200, "a new format" + "!".repeat(20_000)));
    startWorker();
    String id = workflows.collect(1, 2);
    String attempt = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();
    workflows.stub(id).terminate("a test");

    JsonNode call = send("attempt", "{'id': '" + attempt + "', 'by': 'ann'}");
    assertThat(call.at("/replies/0/body").asText()).startsWith("a new format").hasSize(16 << 10);
    assertThat(call.get("entries").findValuesAsText("user_id")).containsExactly("1", "2");
    assertThat(send("resolve_all", "{'decision': 'retry', 'by': 'ann'}").toString())
        .contains("never decided in bulk");
    assertThatThrownBy(() -> send("hold", "{'user': 1, 'by': 'ann'}"))
        .cause()
        .hasMessageContaining("\"user\" is not a known field");

    String decision =
        "{\"decision\": \"collected\", \"attempt\": \"" + attempt + "\", \"by\": \"your name\"}";
    eventually(
        () ->
            assertThat(workflows.page(operator())).contains(decision).doesNotContain("\"retry\""));
    send("resolve", decision);

    assertThat(send("user", "{'id': 2, 'by': 'ann'}").at("/entries/0/outcome").asText())
        .isEqualTo("collected");
    assertThat(site.winnow("report").out()).contains("look up attempt", "look up user");
  }

  @Test
  void aResetRepeatsNoActAndAnUpdateThatChangesNothingIsOnRecord() {
    startWorker();
    send("release", "{'id': 7, 'by': 'ann'}");
    send("resume", "{'by': 'ann'}");
    site.winnow("hold", "7");
    site.winnow("pause");

    resetToStart(operator());

    eventually(
        () ->
            assertThat(server.client().fetchHistory(operator()).getEvents())
                .filteredOn(HistoryEvent::hasWorkflowExecutionUpdateCompletedEventAttributes)
                .hasSize(2));
    assertThat(site.winnow("status").out()).contains("The brake is on");
    assertThat(send("user", "{'id': 7, 'by': 'bob'}").get("on_hold").asBoolean()).isTrue();
    assertThat(site.winnow("report").out()).containsOnlyOnce("release, which changed nothing");
  }
}
