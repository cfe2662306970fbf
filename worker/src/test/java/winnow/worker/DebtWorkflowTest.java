package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.client.WorkflowClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.DebtWorkflow;

/** A billing service, with a client that has Temporal's default converter. */
class DebtWorkflowTest extends OnServer {
  private Starter billing;

  @BeforeEach
  void startBilling() {
    site.set("provider.concurrency", 1);
    startWorker();
    WorkflowClient client = WorkflowClient.newInstance(server.client().getWorkflowServiceStubs());
    billing = Starter.on(client, site.taskQueue).by("billing");
  }

  private CollectionHandle collect(int user, String reference) {
    return billing.collect(
        site.taskQueue + reference,
        site.config().today(),
        List.of(Map.of("user_id", user, "reference", reference)));
  }

  private List<DebtView> run(String json) {
    String id = workflows.start("DebtWorkflow", workflows.options(), json);
    return workflows.stub(id).getResult(DebtWorkflow.Result.class).debts();
  }

  @Test
  void aWithdrawalWaitsBehindNoCallAndKeepsAQueuedDebtFromBeingSent() {
    CountDownLatch release = holdNextCall();
    CollectionHandle inACall = collect(1, "in-a-call");
    awaitCalls(1);
    CollectionHandle queued = collect(2, "queued");

    List<DebtView> debts =
        billing.withdraw(List.of("queued", "in-a-call", "to-come"), "paid by card");
    release.countDown();

    assertThat(debts)
        .extracting(DebtView::state)
        .containsExactly(DebtState.WITHDRAWN, DebtState.SENDING, DebtState.WITHDRAWN);
    assertThat(inACall.result().collected()).isOne();
    assertThat(queued.result().skipped()).isOne();
    assertThat(collect(3, "to-come").result().skipped()).isOne();
    assertThat(site.bank.charges).containsOnlyKeys("1");
    assertThat(site.winnow("report").out()).contains("billing", "paid by card");
  }

  @Test
  void theStarterTakesMoreReferencesThanOneWorkflowDoesAndKeepsTheirOrder() {
    collect(1, "inv-700").result();
    List<String> references =
        IntStream.range(0, 701).mapToObj(number -> "inv-" + (700 - number) % 700).toList();

    List<DebtView> debts = billing.debts(references);

    assertThat(debts).extracting(DebtView::reference).isEqualTo(references);
    assertThat(debts).extracting(DebtView::state).containsOnly(DebtState.UNKNOWN);
    assertThat(billing.debts(List.of(" inv-700 ")))
        .singleElement()
        .returns(DebtState.COLLECTED, DebtView::state)
        .returns(1, DebtView::tries);
  }

  @Test
  void aResetDoesNotWithdrawAgainWhatAPersonHasUndone() {
    String id =
        workflows.start(
            "DebtWorkflow", workflows.options(), "{'action': 'withdraw', 'references': [81]}");
    workflows.stub(id).getResult(DebtWorkflow.Result.class);
    assertThat(site.winnow("withdraw", "81", "--undo", "--note", "a mistake").code()).isZero();

    resetToStart(id);

    assertThat(workflows.stub(id).getResult(DebtWorkflow.Result.class).debts().get(0).state())
        .isNotEqualTo(DebtState.WITHDRAWN);
    assertThat(collect(1, "81").result().collected()).isOne();
  }

  @Test
  void badInputFailsTheRunAndWithdrawsNothing() {
    Map.of(
            "{'action': 'undo', 'references': ['a']}",
            "must be show or withdraw",
            "{'action': 'withdraw', 'references': 'a'}",
            "not a list",
            "{'action': 'withdraw', 'references': ['a', ' ']}",
            "the reference is empty",
            "{'action': 'withdraw', 'references': ['a', 'the reference']}",
            "still the example's",
            "{'action': 'withdraw', 'references': "
                + IntStream.range(0, 501).boxed().toList()
                + "}",
            "1 to 500")
        .forEach(
            (json, why) -> assertThatThrownBy(() -> run(json)).cause().hasMessageContaining(why));

    assertThat(billing.debts(List.of("a", "0")))
        .extracting(DebtView::state)
        .containsOnly(DebtState.UNKNOWN);
  }
}
