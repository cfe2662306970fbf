package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.Bank;
import winnow.testing.LaterBank;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;

/** Look-ups on the real Temporal server. */
class LookingUpTest extends OnServer {
  @AutoClose private LaterBank later;

  @BeforeEach
  void answerLater() throws IOException {
    later = new LaterBank(site);
  }

  @Test
  void aSubmittedBatchWaitsQuietlyAndItsRefusalContinuesAsNew() {
    site.bank.bad.add("1");
    later.insteadOfResult = LaterBank::created;
    startWorker();
    String id = workflows.collect(1, 2);
    assertThat(workflows.awaitState(id, CollectionState.WAITING).detail()).contains("is submitted");
    eventually(() -> assertThat(later.lookups).isNotEmpty());
    assertThat(site.winnow("status").out()).contains("Nothing needs attention.");

    later.insteadOfResult = () -> null;

    assertThat(workflows.result(id).summary()).contains("1 collected, 1 rejected");
    assertThat(site.bank.calls).containsExactly(List.of("1", "2"), List.of("2"));
    assertThat(server.client().fetchHistory(id).toJson(false)).contains("\"LookUp\"");
    assertThat(site.winnow("attempt", later.lookups.get(0)).out())
        .contains("Stored page 1 of 1", "user_ids_with_error");
  }

  @Test
  void aLookupAfterTheWorkflowHasClosedContradictsAWrongDecision() {
    later.script =
        process -> {
          var unused = process.get();
          return Bank.dropped();
        };
    later.insteadOfResult = () -> Bank.reply(404, "");
    startWorker();
    String id = workflows.collect(1);
    String attempt = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();
    workflows.resolve(id, Decision.CANCEL, attempt);
    assertThat(workflows.result(id).cancelled()).isOne();

    later.insteadOfResult = () -> null;

    eventually(
        () ->
            assertThat(site.winnow("status").out())
                .contains("A look-up contradicts the decision cancel"));
    assertThat(site.winnow("user", "1").out()).contains("collected");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void lookupsWhosePagesNeverEndStopNoCall(int concurrency) {
    AtomicInteger pages = new AtomicInteger();
    site.set("provider.concurrency", concurrency)
        .set("provider.batch_size", 1)
        .set("provider.lookup.next", "if .page then \"#\\(.page)\" else null end");
    later.insteadOfResult =
        () ->
            Bank.reply(200, "{\"page\": " + pages.incrementAndGet() + "}")
                .newBuilder()
                .headersDelay(50, TimeUnit.MILLISECONDS)
                .build();
    startWorker();
    workflows.collect(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    eventually(() -> assertThat(pages).hasValueGreaterThan(10));

    workflows.collect(99);

    eventually(() -> assertThat(site.bank.calls).contains(List.of("99")));
    later.insteadOfResult = () -> null;
  }

  @Test
  void aRetryAfterThatHoldsUpLookupsForADayIsAProblem() {
    later.insteadOfResult =
        () -> Bank.reply(429, "").newBuilder().addHeader("Retry-After", 86_400).build();
    startWorker();
    workflows.collect(1);

    eventually(
        () ->
            assertThat(site.winnow("status").out())
                .contains(
                    "cannot learn the result of 1 submitted call", "asked for no look-ups until"));
  }
}
