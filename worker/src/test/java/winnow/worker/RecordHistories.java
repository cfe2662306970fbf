package winnow.worker;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.CanceledFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.ledger.db.Ledger;
import winnow.ledger.sending.LookupSchedule;
import winnow.sandbox.Sandbox;
import winnow.testing.KafkaBroker;
import winnow.testing.LaterBank;
import winnow.workflows.ArchiveResult;
import winnow.workflows.CollectionState;
import winnow.workflows.DebtWorkflow;
import winnow.workflows.Decision;
import winnow.workflows.Reconciliation;
import winnow.workflows.Visibility;
import winnow.workflows.format.Json;

/**
 * Not a test. It records the histories that {@link ReplayTest} replays, into the folder named by
 * {@code -Dhistories}. Add a folder with each release, and never change an old one.
 */
class RecordHistories extends OnServer {
  private void save(String name, String id, String runId) throws IOException {
    Path folder =
        Files.createDirectories(
            ReplayTest.HISTORIES.resolve(
                requireNonNull(System.getProperty("histories"), "-Dhistories")));
    String json = Json.write(Json.read(server.client().fetchHistory(id, runId).toJson(false)));
    Files.writeString(
        folder.resolve(name + ".json"), json.replaceAll("winnow-worker [^\"]*", "a worker") + "\n");
  }

  @Test
  void record() throws IOException {
    site.set("provider.batch_size", 2).set("provider.give_up_after", "1s");
    site.bank.bad.add("1");
    startWorker();
    String refused = workflows.collect(1, 2);
    workflows.result(refused);
    save("refused", refused, firstRunId(refused));
    save("continued", refused, null);

    String waiting =
        workflows.start(
            "CollectionWorkflow",
            workflows.options(),
            "{'user_ids': [3], 'collection_date': '" + site.config().today().plusDays(300) + "'}");
    workflows.awaitState(waiting, CollectionState.WAITING);

    site.bank.due = "";
    String parent = workflows.daily(null);
    workflows.awaitState(parent, CollectionState.NEEDS_ATTENTION);
    site.bank.loseNextReply();
    site.bank.due = "[4, 5, 6, 7]";
    eventually(
        () ->
            assertThat(
                    runs("WorkflowType='CollectionWorkflow' AND CollectionState='NeedsAttention'"))
                .hasSize(1));
    String parked =
        runs("WorkflowType='CollectionWorkflow' AND CollectionState='NeedsAttention'").get(0);
    save("parked", parked, null);
    save("parent", parent, null);
    save("waiting", waiting, null);

    workflows.stub(parent).cancel();
    eventually(
        () ->
            assertThat(server.client().fetchHistory(parked).getEvents().toString())
                .contains("CANCEL_REQUESTED"));
    workflows.resolve(
        parked,
        Decision.COLLECTED,
        workflows.awaitState(parked, CollectionState.NEEDS_ATTENTION).attempt());
    assertThatThrownBy(() -> workflows.result(parent)).hasCauseInstanceOf(CanceledFailure.class);
    save("cancelled-and-decided", parked, null);
    save("cancelled-parent", parent, null);
  }

  @Test
  void recordReviewAndLookups() throws IOException {
    try (LaterBank later = new LaterBank(site)) {
      site.set("review.hand_started", true);
      later.insteadOfResult = LaterBank::created;
      startWorker();
      String held = workflows.collect(1, 2);
      workflows.awaitState(held, CollectionState.NEEDS_ATTENTION);
      save("held", held, null);

      workflows.stub(held).update("approve", String.class, Map.of("by", "ops"));
      workflows.stub(held).update("approve", String.class, Map.of("by", "finance"));
      eventually(() -> assertThat(later.lookups).isNotEmpty());
      save("submitted", held, null);
      later.insteadOfResult = () -> null;
      workflows.result(held);
      save("approved-and-looked-up", held, null);
    }
  }

  @Test
  void recordOverdueLookups() throws IOException {
    try (LaterBank later = new LaterBank(site);
        Ledger ledger = site.config().openLedger()) {
      later.insteadOfResult = LaterBank::created;
      startWorker();
      String batch = workflows.collect(1, 2);
      eventually(() -> assertThat(later.lookups).isNotEmpty());
      workflows.stub(batch).terminate("a test");
      new LookupSchedule(ledger, site.config().provider().protocol().lookup()).makeAllOverdue();

      String lookups = workflows.start("LookupWorkflow", workflows.options(), null);
      assertThat(workflows.stub(lookups).getResult(Integer.class)).isOne();
      save("overdue-lookups", lookups, null);
    }
  }

  @Test
  void recordArchive() throws IOException {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = KafkaBroker.newName();
    kafka.create(topic, 2);
    kafka.send(topic, 0, Instant.now(), "first");
    kafka.send(topic, 1, Instant.now(), "second");
    site.set("lake", Map.of("url", "lake", "every", "1000d", "topics", topic))
        .set("kafka", kafka.settings());
    startWorker();

    String pass = workflows.start("ArchiveWorkflow", workflows.options(), null);
    assertThat(workflows.stub(pass).getResult(ArchiveResult.class).records()).isEqualTo(2);
    save("archive", pass, null);
  }

  @Test
  void recordStatementsAndRetries() throws IOException {
    try (Sandbox sandbox = new Sandbox(0, 300)) {
      site.set("provider.url", sandbox.url() + "/process-user-ids")
          .set("provider.request", "{debits: $debits}")
          .set("source.url", sandbox.url() + "/debts?date={date}")
          .set(
              "statements",
              Map.of("url", sandbox.url() + "/statement?since={since}", "cron", "0 0 29 2 *"))
          .set("retries", Map.of("reasons", List.of("AM04"), "after", List.of("1ms")));
      startWorker();
      workflows.result(workflows.daily(null));
      String statement = workflows.start("ReconciliationWorkflow", workflows.options(), null);
      workflows.stub(statement).getResult(Reconciliation.class);
      save("reconciliation", statement, null);
      String retries = workflows.start("RetryCollectionWorkflow", workflows.options(), null);
      assertThat(workflows.result(retries).collected()).isOne();
      save("retries", retries, null);

      String debts =
          workflows.start(
              "DebtWorkflow",
              workflows.options(),
              "{'action': 'withdraw', 'references': ['inv-1'], 'by': 'billing', 'note': 'paid by card'}");
      workflows.stub(debts).getResult(DebtWorkflow.Result.class);
      save("debts", debts, null);

      String operator = Visibility.operatorId(site.taskQueue);
      workflows
          .stub(operator)
          .update(
              "recollect",
              JsonNode.class,
              Map.of("date", site.config().today().toString(), "by", "ops"));
      workflows.stub(operator).update("pause", JsonNode.class, Map.of("by", "ops"));
      save("operator", operator, null);
    }
  }
}
