package winnow.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowUpdateException;
import io.temporal.common.RetryOptions;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.starter.Starter;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.UserId;

class CollectingTest extends OnServer {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                                                            | there is no input
      [1, 2]                                                | the input is a list, not an object
      {'userids': [1]}                                      | "userids" is not a known field
      {'user_ids': '1,2'}                                   | "user_ids" is a string, not a list
      {'user_ids': [1], 'collection_date': '2027-02-30'}    | "2027-02-30" is not a date
      {'user_ids': [1], 'batch': {'list': 'x'}}             | a copy must not drive an old batch
      """)
  void wrongInputFailsAtOnceAndShowsTheRightShape(String input, String cause) {
    startWorker();

    String id =
        workflows.start(
            "CollectionWorkflow",
            workflows.options().setRetryOptions(RetryOptions.getDefaultInstance()),
            input);

    assertThatThrownBy(() -> workflows.result(id))
        .cause()
        .hasMessageContaining(cause)
        .hasMessageContaining("{\"user_ids\": [1, 2, 3]");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void eachRefusalIsARunThatCarriesIdsOnlyAndNoSecret() {
    String token = "token-0123456789".repeat(100);
    site.environment.put("TOKEN", token);
    site.set("provider.headers", Map.of("Authorization", "Bearer ${TOKEN}"))
        .set("provider.request", "{user_ids: map(.user_id), entries: .}")
        .set("provider.reply", Map.of("rejected", "{user_id: 1, reason}", "others", "not_charged"));
    site.bank.scripts.add(
        users ->
            Bank.reply(
                200,
                "{\"status\": \"Error\", \"raw\": \"raw-reply\", \"reason\": \"IBAN-1 closed, "
                    + token
                    + "\"}"));
    startWorker();

    String id =
        workflows.collect(
            Map.of("user_id", 1, "reference", "a", "iban", "IBAN-1"),
            Map.of("user_id", 1, "reference", "b"),
            Map.of("user_id", "002", "iban", "IBAN-2"));

    assertThat(workflows.result(id).leftOut())
        .hasSize(2)
        .containsExactly(
            new LeftOut(UserId.of(1), Outcome.REJECTED, "[...] closed, [secret]", "a"),
            new LeftOut(UserId.of(1), Outcome.REJECTED, "[...] closed, [secret]", "b"));
    assertThat(server.client().fetchHistory(id).getEvents().get(0).toString())
        .contains("user_ids\\\":[\\\"002\\\"]");
    String history =
        Stream.concat(
                server.client().fetchHistory(id, firstRunId(id)).getEvents().stream().skip(1),
                server.client().fetchHistory(id).getEvents().stream())
            .map(Object::toString)
            .collect(joining());
    assertThat(history).contains("closed").doesNotContain("IBAN", "token-0123456789", "raw-reply");
  }

  @Test
  void theStarterGivesTheSameCollectionForTheSameKey() throws Exception {
    site.bank.bad.add("2");
    startWorker();
    // A service's own client, with Temporal's default converter.
    Starter starter =
        Starter.on(
            WorkflowClient.newInstance(server.client().getWorkflowServiceStubs()), site.taskQueue);
    LocalDate today = site.config().today();
    List<Object> users = List.of(1, 2, Long.MAX_VALUE, UUID.randomUUID());

    Totals first = starter.collect(site.taskQueue, today, users).resultAsync().get();

    assertThat(first.summary()).isEqualTo("4 entries: 3 collected, 1 rejected.");
    assertThat(starter.collect(site.taskQueue, today, users).result()).isEqualTo(first);
    // The first run expires before the one that its refusal started.
    temporal.cli(
        "workflow",
        "delete",
        "-w",
        "collect-" + site.taskQueue,
        "-r",
        firstRunId("collect-" + site.taskQueue));
    assertThatThrownBy(() -> starter.collect(site.taskQueue, today.plusDays(1), users))
        .hasMessageContainingAll(
            "collect-" + site.taskQueue, "the due date " + today, "Do not start");
    assertThat(starter.collect(site.taskQueue, today, users).status().state())
        .isEqualTo(CollectionState.DONE);
    assertThatThrownBy(() -> starter.collect(site.taskQueue, today, List.of(5)))
        .hasMessageContaining("has other entries");
    assertThatThrownBy(
            () -> starter.collect("long", today, Collections.nCopies(60_000, users.get(3))))
        .hasMessageContaining("2 MiB");
    assertThat(starter.daily(site.taskQueue, today).result().total()).isZero();
    assertThatThrownBy(() -> starter.daily(site.taskQueue, today.plusDays(1)))
        .hasMessageContaining("the due date " + today);
    assertThat(site.bank.calls).hasSize(2);
  }

  @Test
  void waitReturnsAndSaysWhyWhenTheRestNeedsAPerson() {
    site.set("provider.batch_size", 2).set("provider.concurrency", 1);
    site.bank.scripts.add(users -> Bank.reply(403, ""));
    startWorker();

    Site.Ran run = site.winnow("collect", "1", "2", "3", "4", "--wait");

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).contains("2 collected, 2 pending");
    assertThat(run.err()).contains("HTTP 403");
    assertThat(site.winnow("resolve", "--all", "retry").out()).contains("Decided 1 of 1");
    assertThat(workflows.result(run.out().lines().findFirst().orElseThrow()).collected())
        .isEqualTo(4);
  }

  @Test
  void afterTheProviderChangesItsFormatARecheckSendsNobodyAgain() {
    site.set("provider.batch_size", 1);
    site.bank.scripts.addAll(
        Collections.nCopies(2, users -> Bank.reply(200, "{\"result\": \"ok\"}")));
    startWorker();
    String id = workflows.collect(1, 2);
    eventually(() -> assertThat(runs("CollectionState='NeedsAttention'")).hasSize(2));
    assertThat(site.winnow("resolve", "--all", "recheck").code()).isEqualTo(3);
    assertThat(site.winnow("resolve", "--all", "retry").out()).contains("never decided in bulk");
    site.set("provider.reply.accepted", ".result == \"ok\"");

    assertThat(site.winnow("resolve", "--all", "recheck", "--dry-run").out())
        .contains("would be: collected");
    assertThat(site.winnow("status").code()).isEqualTo(3);
    assertThat(site.winnow("resolve", "--all", "recheck").code()).isZero();

    assertThat(workflows.result(id).collected()).isEqualTo(2);
    assertThat(site.bank.calls).hasSize(2);
    eventually(() -> assertThat(runs("CollectionState!='Done'")).isEmpty());
  }

  @Test
  void aMalformedOrStaleDecisionIsRefusedAndTheRunGoesOn() {
    site.bank.loseNextReply();
    startWorker();
    String id = workflows.collect(1);
    String attempt = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();

    assertThatThrownBy(
            () -> workflows.stub(id).update("resolve", String.class, Map.of("decision", "yes")))
        .cause()
        .hasMessageContaining("\"yes\" is not a decision");
    assertThatThrownBy(() -> workflows.stub(id).update("resolve", String.class, new byte[] {1}))
        .isInstanceOf(WorkflowUpdateException.class);
    assertThatThrownBy(() -> workflows.resolve(id, Decision.RETRY, "another"))
        .cause()
        .hasMessageContaining("no attempt another");
    assertThat(site.winnow("attempt", attempt).out()).contains("{\"user_ids\":[1]}", "dropped");

    assertThat(workflows.resolve(id, Decision.COLLECTED, attempt))
        .isEqualTo("Answer to a test's resolve: Recorded as collected: 1 entry.");
    assertThat(workflows.result(id).collected()).isEqualTo(1);
    assertThat(
            server.client().fetchHistory(id).getEvents().stream()
                .dropWhile(event -> !event.hasWorkflowExecutionUpdateCompletedEventAttributes()))
        .as("the answer must not depend on the task that closes the run")
        .anyMatch(event -> event.hasWorkflowTaskCompletedEventAttributes());
  }

  @Test
  void aListsLaterCallsGiveWayButAShortCollectionsDoNot() {
    site.bank.bad.addAll(List.of("1", "3"));
    site.bank.due = "[1, 2]";
    startWorker();
    workflows.result(workflows.daily(null));
    eventually(() -> assertThat(runs("WorkflowType='CollectionWorkflow'")).isNotEmpty());
    String child = runs("WorkflowType='CollectionWorkflow'").get(0);
    String alone = workflows.collect(3, 4);
    workflows.result(alone);

    assertThat(priorityOfItsCall(child, firstRunId(child))).as("inherited").isZero();
    assertThat(priorityOfItsCall(child, null)).isEqualTo(5);
    assertThat(priorityOfItsCall(alone, null)).as("inherited").isZero();
  }

  private int priorityOfItsCall(String id, String runId) {
    return server.client().fetchHistory(id, runId).getEvents().stream()
        .filter(event -> event.hasActivityTaskScheduledEventAttributes())
        .findAny()
        .orElseThrow()
        .getActivityTaskScheduledEventAttributes()
        .getPriority()
        .getPriorityKey();
  }

  @Test
  void aServerWhoseTlsFailsIsNotTakenForNoServer() {
    site.environment.put("TEMPORAL_TLS", "true");

    Site.Ran run = site.withLedger().winnow("collect", "1", "--embedded");

    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).contains("TLS failed");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void aLongListLeavesItsEntriesInTheLedgerAndNotInTheOpenRun() {
    startWorker();

    String id = workflows.collect(Stream.generate(UUID::randomUUID).limit(2000).toArray());

    assertThat(workflows.result(id).collected()).isEqualTo(2000);
    assertThat(server.client().fetchHistory(id).getEvents().get(0).toString())
        .doesNotContain("user_ids");
  }
}
