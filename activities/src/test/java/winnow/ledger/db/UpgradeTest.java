package winnow.ledger.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.ledger.Binding;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.operator.Decisions;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.BatchAmounts;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.testing.Policies;
import winnow.workflows.Amounts;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/**
 * Opens a ledger that release 0.1.0 wrote: a finished day, a hold, a doubt, and a list behind the
 * brake.
 */
class UpgradeTest extends LedgerCase {
  private static final LocalDate FRIDAY = LocalDate.of(2027, 1, 1);

  @BeforeEach
  void restoreTheDump() throws Exception {
    String name = "format-1." + database.name().toLowerCase(Locale.ROOT) + ".sql";
    try (InputStream dump = UpgradeTest.class.getResourceAsStream(name);
        Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(dump.readAllBytes(), UTF_8));
      // As a purge of that release leaves a collected reference.
      statement.executeUpdate("INSERT INTO debt VALUES (' purged ', NULL, 'long ago')");
    }
    clock.set("2027-01-01T20:00:00Z");
  }

  private BatchRef batchOf(String workflowId) {
    return new OpenBatches(ledger()).batchesOf(workflowId).orElseThrow();
  }

  @Test
  void onlyDatesThatHadNotFinishedRaiseProblems() throws Exception {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          "UPDATE list SET collection_date = '2026-12-31' WHERE workflow_id = 'case-1'");
      statement.executeUpdate("UPDATE batch SET invalid = 1, total = total + 1");
      statement.executeUpdate("UPDATE control SET schedule = '0 9 * * *', schedule_since = 0");
    }

    assertThat(new Shortfalls(ledger()).all()).extracting(Shortfall::date).containsExactly(FRIDAY);
    assertThat(new ScheduledRuns(ledger()).missing())
        .extracting(ScheduledRuns.Missing::due)
        .as("its daily list is there")
        .isEmpty();
    clock.set("2027-01-02T20:00:00Z");
    assertThat(new ScheduledRuns(ledger()).missing())
        .extracting(ScheduledRuns.Missing::due)
        .containsExactly(FRIDAY.plusDays(1));
  }

  @Test
  void outcomesStayAndAmountsAreSummed() {
    assertThat(outcomes(batchOf("case-1")))
        .containsExactly("collected", "rejected: AM04", "collected", "collected", "collected");
    Amounts amounts = ledger().read(tx -> BatchAmounts.where(tx, "TRUE"));

    assertThat(amounts.summary())
        .isEqualTo("EUR 23.90 collected, EUR 5.00 rejected, EUR 8.50 pending, EUR 10.00 in_doubt");
    assertThat(amounts.withoutAmount()).isEqualTo(2);
  }

  @Test
  void whatWasOpenGoesOnAndNobodyIsChargedAgain() {
    shapes.put("request", "$debits");
    assertWaits(batchOf("case-3"), "The brake is on");
    new Brake(ledger()).resume(OPS);
    Attempt waited = call(batchOf("case-3"), SUCCESS);
    assertThat(sent(waited)).containsExactly("7:waits", "8");
    assertThat(Json.read(waited.request().utf8()).findValuesAsText("debit_id"))
        .doesNotHaveDuplicates();

    String doubt = assertParked(batchOf("case-2"), Cause.IN_DOUBT, "").call().attempt();
    new Decisions(ledger(), protocol())
        .decide(batchOf("case-2"), Resolution.of(Decision.COLLECTED, doubt, "ops"));
    BatchRef again =
        list(
            FRIDAY,
            "1:paid, {\"user_id\": 4, \"reference\": \"M\u00e4rz\"}, 5, 6:unsure, 9, 10:purged, 2:bounced");
    assertThat(sent(claim(again))).containsExactly("2:bounced");
    assertThat(outcomes(again)).filteredOn(line -> line.startsWith("skipped")).hasSize(6);
  }

  @Test
  void theFirstWorkerGivesItItsProviderAndAnEmbeddedRunMayUseIt() {
    LedgerBinding bindings = new LedgerBinding(ledger());
    assertThat(bindings.isSetUp()).isTrue();
    bindings.join();
    binding = new Binding("default", "collections", "UTC", "https://other.example:443");

    assertThatThrownBy(bindings::require).hasMessageContaining("provider.url");
  }

  @Test
  void aWorkerOfAnEarlierReleaseCanWriteNothing() {
    String beginsEachWrite = "UPDATE control SET writes = writes + 1";

    assertThatThrownBy(() -> ledger().change(tx -> tx.update(beginsEachWrite)))
        .isInstanceOf(LedgerException.class);
  }

  @Test
  void onlyAWorkerOrMigrateChangesItsFormat() {
    assertThatThrownBy(() -> Ledger.open(url(), Policies.defaults(), clock))
        .hasMessageContaining("winnow migrate");
    assertThat(
            Jdbi.create(url())
                .<Integer, RuntimeException>withHandle(
                    tables -> tables.execute("UPDATE control SET writes = writes + 1")))
        .isOne();
  }

  @Test
  void eachEntryOfALongBatchGetsItsOwnAmountAndSlot() throws Exception {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          WITH RECURSIVE n(i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < 253)
          INSERT INTO entry (list_id, batch, position, collection_date, user_key, user_id, fields, outcome)
          SELECT id, 1, i, collection_date, '9' || i, '9' || i,
            '{"user_id":9' || i || ',"amount":"' || i || '.25","currency":"USD"}', 'pending'
          FROM n, list WHERE workflow_id = 'case-3'
          """);
      statement.executeUpdate(
          "UPDATE batch SET total = total + 250, open = open + 250 WHERE workflow_id = 'case-3'");
    }

    List<String> stored =
        ledger()
            .read(
                tx ->
                    tx.list(
                        "SELECT slot, amount FROM entry WHERE currency = 'USD' ORDER BY position",
                        row -> row.integer("slot") + " " + row.text("amount")));

    assertThat(stored)
        .isEqualTo(
            IntStream.rangeClosed(4, 253).mapToObj(at -> (at - 1) + " " + at + ".25").toList());
  }
}
