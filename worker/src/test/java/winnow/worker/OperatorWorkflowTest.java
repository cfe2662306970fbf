package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.update.v1.Input;
import io.temporal.api.update.v1.Meta;
import io.temporal.api.update.v1.Request;
import io.temporal.api.workflowservice.v1.UpdateWorkflowExecutionRequest;
import io.temporal.client.WorkflowUpdateStage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Adoption;
import winnow.ledger.store.Act;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.Cause;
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

  /** An update that comes before this worker has read the ledger for the page lifts nothing. */
  private void startWorkerAndAwaitThePage() {
    startWorker();
    send("left_out", "{'date': '2027-01-04', 'by': 'a test'}");
    eventually(() -> assertThat(workflows.page(operator())).contains("Updates"));
  }

  private void assertFails(String update, String json, String message) {
    assertThatThrownBy(() -> send(update, json)).cause().hasMessageContaining(message);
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
    assertFails("resolve_all", "{'decision': 'retry', 'by': 'ann'}", "never decided in bulk");
    assertFails("hold", "{'user': 1, 'by': 'ann'}", "\"user\" is not a known field");
    assertFails("user", "{'id': '1\\u0000', 'by': 'ann'}", "\"id\" holds a NUL");
    assertFails(
        "hold", "{'id': 'the user\\u0027s ID', 'by': 'ann'}", "\"id\" is still the example's");

    String decision =
        "{\"decision\": \"collected\", \"attempt\": \"" + attempt + "\", \"by\": \"your name\"}";
    eventually(
        () ->
            assertThat(workflows.page(operator())).contains(decision).doesNotContain("\"retry\""));
    assertFails("resolve", decision, "\"by\" is still the example's");
    assertThat(send("resolve", decision.replace("your name", "bob")).asText())
        .startsWith("Answer to bob's resolve: ");
    assertThat(call.at("/answer_to/by").asText()).isEqualTo("ann");

    assertThat(send("user", "{'id': 2, 'by': 'ann'}").at("/entries/0/outcome").asText())
        .isEqualTo("collected");
  }

  @Test
  void aResetRepeatsNoActAndAnUpdateThatChangesNothingIsOnRecord() {
    startWorkerAndAwaitThePage();
    send("release", "{'id': 7, 'by': 'ann'}");
    send("resume", "{'by': 'ann'}");
    site.winnow("hold", "7");
    site.winnow("pause");

    resetToStart(operator());

    eventually(
        () ->
            assertThat(server.client().fetchHistory(operator()).getEvents())
                .filteredOn(HistoryEvent::hasWorkflowExecutionUpdateCompletedEventAttributes)
                .hasSize(3));
    assertThat(site.winnow("status").out()).contains("The brake is on");
    assertThat(send("user", "{'id': 7, 'by': 'bob'}").get("on_hold").asBoolean()).isTrue();
    assertThat(site.winnow("report").out()).containsOnlyOnce("release, which changed nothing");
  }

  @Test
  void anUpdateThatWaitedForAWorkerLiftsNothing() {
    startWorkerAndAwaitThePage();
    stopWorker();
    sendAndGiveUp("resume", "{'by': 'earlier'}");
    sendAndGiveUp("release", "{'id': 7, 'by': 'earlier'}");
    sendAndGiveUp("withdraw", "{'references': ['a'], 'undo': true, 'by': 'earlier'}");
    sendAndGiveUp("match", "{'line': 1, 'ignore': true, 'by': 'earlier'}");
    site.winnow("pause");
    site.winnow("hold", "7");
    site.winnow("withdraw", "a", "--note", "paid by card");

    startWorker();

    eventually(
        () ->
            assertThat(failedUpdates())
                .hasSize(4)
                .allMatch(why -> why.contains("may be an old one")));
    assertThat(site.winnow("status").out()).contains("The brake is on");
    assertThat(send("release", "{'id': 7, 'by': 'ann'}").asText()).contains("7 is released");
    assertThat(send("resume", "{'by': 'ann'}").asText()).contains("The brake is off");
  }

  /** Temporal has the update once the call runs out of time, and keeps it. */
  private void sendAndGiveUp(String update, String json) {
    Request request =
        Request.newBuilder()
            .setMeta(Meta.newBuilder().setUpdateId(update))
            .setInput(
                Input.newBuilder()
                    .setName(update)
                    .setArgs(
                        Json.CONVERTER
                            .toPayloads(Json.read(json.replace('\'', '"')))
                            .orElseThrow()))
            .build();
    assertThatThrownBy(
            () ->
                server
                    .client()
                    .getWorkflowServiceStubs()
                    .blockingStub()
                    .withDeadlineAfter(2, TimeUnit.SECONDS)
                    .updateWorkflowExecution(
                        UpdateWorkflowExecutionRequest.newBuilder()
                            .setNamespace(server.namespace())
                            .setWorkflowExecution(
                                WorkflowExecution.newBuilder().setWorkflowId(operator()))
                            .setRequest(request)
                            .build()))
        .hasMessageContaining("DEADLINE_EXCEEDED");
  }

  private List<String> failedUpdates() {
    return server.client().fetchHistory(operator()).getEvents().stream()
        .map(event -> event.getWorkflowExecutionUpdateCompletedEventAttributes().getOutcome())
        .filter(outcome -> outcome.hasFailure())
        .map(outcome -> outcome.getFailure().getMessage())
        .toList();
  }

  @Test
  void aResetLiftsNothingEvenIfTheLedgerHasLostItsRecordOfTheUpdate() {
    startWorkerAndAwaitThePage();
    send("left_out", "{'date': '2027-01-04', 'by': 'a test'}");
    long afterARead =
        server.client().fetchHistory(operator()).getEvents().stream()
            .filter(HistoryEvent::hasWorkflowTaskCompletedEventAttributes)
            .mapToLong(HistoryEvent::getEventId)
            .max()
            .orElseThrow();
    send("resume", "{'by': 'ann'}");
    site.winnow("pause");
    try (Ledger ledger = site.config().openLedger()) {
      ledger.change(tx -> tx.update("DELETE FROM operator_update"));
    }

    temporal.cli(
        "workflow", "reset", "-w", operator(), "-e", "" + afterARead, "--reason", "a test");

    eventually(
        () -> assertThat(failedUpdates()).singleElement().asString().contains("may be an old one"));
    assertThat(site.winnow("status").out()).contains("The brake is on");
  }

  @Test
  void onlyTheCommandLiftsTheBrakeOfAnAdoptedLedger() {
    startWorkerAndAwaitThePage();
    site.winnow("pause");
    try (Ledger ledger = site.config().openLedger()) {
      var unused = new Adoption(ledger).adopt(new Act("ops", "restored"));
    }

    assertFails("resume", "{'by': 'ann'}", "run `winnow resume` in a shell");
    eventually(
        () ->
            assertThat(workflows.page(operator())).contains("in a shell, run  ` winnow resume `"));

    assertThat(site.winnow("resume").out()).contains("The brake is off");
    send("pause", "{'by': 'ann'}");
    assertThat(send("resume", "{'by': 'ann'}").asText()).contains("The brake is off");
  }

  private static final String TWO_DEBTS =
      "[{\"user_id\": 1, \"reference\": \"a\"}, {\"user_id\": 2, \"reference\": \"b\"}]";

  /** Collects the debts a and b from the source, and has the bank return both. */
  private void collectAndBounce(String retryAfter) {
    site.set("source.url", site.bank.url() + "/events?date={date}")
        .set("provider.give_up_after", "1s")
        .set("retries", Map.of("reasons", List.of("AM04"), "after", List.of(retryAfter)));
    site.bank.due = TWO_DEBTS;
    startWorkerAndAwaitThePage();
    assertThat(workflows.result(workflows.daily(null)).collected()).isEqualTo(2);
    Path returns =
        site.write("returns.csv", "reference,status,code\na,returned,AM04\nb,returned,AM04\n");
    assertThat(site.winnow("reconcile", returns.toString()).code()).isZero();
  }

  @Test
  void anAdminListsThePlannedRetriesWithdrawsADebtAndSendsAnotherByName() {
    collectAndBounce("3d");
    assertThat(send("planned_retries", "{'by': 'ann'}").findValuesAsText("reference"))
        .containsExactly("a", "b");

    assertThat(send("withdraw", "{'references': ['a '], 'by': 'ann'}").asText())
        .contains("Withdrawn: 1 debt.");
    assertThat(send("planned_retries", "{'by': 'ann'}").findValuesAsText("reference"))
        .containsExactly("b");
    assertFails("recollect", "{'references': ['b'], 'by': 'ann'}", "needs a note");
    assertFails(
        "recollect",
        "{'references': ['b'], 'date': '2027-01-04', 'by': 'ann'}",
        "goes with neither");
    String both = "{'references': ['a', 'b'], 'by': 'ann', 'note': 'agreed'}";
    site.bank.due = "not a list";
    assertFails("recollect", both, "once the source works");
    site.bank.due = TWO_DEBTS;
    assertThat(send("recollect", both).asText()).contains("Taking 1 debt. Leaving out a");

    eventually(() -> assertThat(site.bank.charges).isEqualTo(Map.of("1", 1, "2", 2)));
    assertThat(send("withdraw", "{'references': ['a'], 'undo': true, 'by': 'ann'}").asText())
        .contains("No longer withdrawn: 1 debt.");
  }

  @Test
  void aRecollectThatWaitsForTheSourceHoldsUpNoOtherUpdate() {
    collectAndBounce("3d");
    CountDownLatch source = new CountDownLatch(1);
    site.bank.sourceIsHeld = source;
    var recollect =
        workflows
            .stub(operator())
            .startUpdate(
                "recollect",
                WorkflowUpdateStage.ACCEPTED,
                String.class,
                Map.of("references", List.of("a"), "by", "ann", "note", "agreed"));

    assertThat(send("pause", "{'by': 'bob'}").asText()).contains("The brake is on");
    source.countDown();

    assertThat(recollect.getResult()).contains("Taking 1 debt.");
  }

  @Test
  void aRetryRunWhoseSourceIsDownNeedsAttentionAndSendsOnlyWhatTheSourceThenConfirms() {
    collectAndBounce("1ms");
    site.bank.due = "not a list";

    Site.Ran waited = site.winnow("retries", "--wait");

    String run = waited.out().lines().findFirst().orElseThrow();
    assertThat(waited.code()).as(waited.err()).isEqualTo(3);
    assertThat(workflows.awaitState(run, CollectionState.NEEDS_ATTENTION).cause())
        .isEqualTo(Cause.SOURCE);
    eventually(() -> assertThat(site.winnow("status").out()).contains(run + ", cause source"));
    site.bank.due = "[]";
    assertThat(workflows.result(run).total()).isZero();
    assertThat(site.bank.calls).hasSize(1);
    assertThat(workflows.page(run)).contains("No retry is ready", "planned_retries");
    assertThat(site.winnow("retries", "--wait").out())
        .contains("No retry was sent", "source.confirm");
  }
}
