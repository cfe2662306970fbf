package winnow.ledger.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.Binding;
import winnow.ledger.db.LedgerException;
import winnow.ledger.outbox.Subscriptions;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.Transitions;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.testing.Policies;
import winnow.workflows.activity.BatchRef;

class LedgerBindingTest extends LedgerCase {
  private static final Binding OWN = Policies.BINDING;

  private static Binding at(String origin) {
    return new Binding(OWN.namespace(), OWN.taskQueue(), OWN.zone(), origin);
  }

  private LedgerBinding bindings() {
    return new LedgerBinding(ledger());
  }

  @Test
  void aWorkerOfAnotherNamespaceQueueOrZoneIsRefusedWithBothValues() {
    bindings().join();
    BatchRef batch = list("1");
    binding = new Binding("other", "payments", "Asia/Tokyo", OWN.origin());

    assertThatThrownBy(bindings()::join)
        .hasMessageContainingAll(
            "TEMPORAL_NAMESPACE is other here and default in the ledger",
            "task_queue is payments here and collections",
            "calendar.zone is Asia/Tokyo here and UTC",
            "winnow rebind");
    assertThatThrownBy(() -> claim(batch)).hasMessageStartingWith("This worker sends nothing.");
    assertThatThrownBy(() -> list("2")).hasMessageStartingWith("This worker sends nothing.");
  }

  @Test
  void aMistypedUrlCanBeCorrectedUntilACallMayHaveCharged() {
    binding = at("https://typo.example:443");
    bindings().join();
    BatchRef batch = list("1");
    Attempt inFlight = claim(batch);
    binding = OWN;
    assertThatThrownBy(bindings()::require).hasMessageContaining("provider.url");
    recordReply(batch, inFlight, reply(404, ""));

    bindings().join();
    call(list("2"), SUCCESS);
    binding = at("https://live.example:443");
    assertThatThrownBy(bindings()::require)
        .hasMessageContainingAll("provider.url", "live.example", "bank.example");
  }

  @Test
  void afterARebindAWorkerWithTheOldValuesClaimsNothingAndChargesStillCount() {
    bindings().join();
    call(list("1"), SUCCESS);
    BatchRef batch = list("1, 2");
    Binding moved = at("https://new.example:443");
    binding = moved;
    assertThat(bindings().rebind(OPS)).hasSize(1);
    assertThat(bindings().rebind(OPS)).isEmpty();

    binding = OWN;
    assertThatThrownBy(() -> claim(batch)).isInstanceOf(LedgerException.class);
    binding = moved;
    assertThat(sent(claim(batch))).containsExactly("2");
    assertThat(
            ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM act WHERE action = 'rebind'")))
        .isOne();
  }

  @Test
  void aCommandWithNoNotifySectionStillWritesTheWorkersEvents() {
    Subscriptions.store(ledger());
    ledger()
        .change(
            tx ->
                tx.update(
                    "UPDATE control SET subscriptions = REPLACE(subscriptions, '\"target\":\"target\"', '\"target\":\"workers\"')"));
    new Brake(ledger()).pause(OPS);

    assertThat(
            ledger()
                .<List<String>>read(
                    tx -> tx.list("SELECT target FROM event", row -> row.text("target"))))
        .containsExactly("workers");
  }

  @Test
  void aChangeOfStateThatTheTableLacksIsRefusedAndSoIsAnUnknownWord() {
    Attempt settled = call(list("1"), SUCCESS);

    assertThatThrownBy(
            () ->
                ledger()
                    .change(
                        tx ->
                            Transitions.resend(
                                tx, AttemptRow.find(tx, settled.id()).orElseThrow(), tx.now())))
        .hasMessageContaining("from settled to calling");
    assertThat(
            List.of(
                "UPDATE attempt SET state = 'x'",
                "UPDATE entry SET outcome = 'x'",
                "UPDATE batch SET open = 7"))
        .allSatisfy(
            sql ->
                assertThatThrownBy(() -> ledger().change(tx -> tx.update(sql)))
                    .isInstanceOf(LedgerException.class));
  }
}
