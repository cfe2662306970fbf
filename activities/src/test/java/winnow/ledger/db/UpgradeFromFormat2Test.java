package winnow.ledger.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import okio.ByteString;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.RetryPolicy;
import winnow.ledger.bank.LineResult;
import winnow.ledger.debt.DebtCase;
import winnow.ledger.query.OpenBatches;
import winnow.provider.Attempt;
import winnow.workflows.activity.Step;

/**
 * Opens a ledger that release 0.2.0 wrote: a purged Monday, and a Tuesday with returns, retries in
 * each state and shortfalls. A retry and a recollect wait to be sent.
 */
class UpgradeFromFormat2Test extends DebtCase {
  @BeforeEach
  void restoreTheDump() throws Exception {
    String name = "format-2." + database.name().toLowerCase(Locale.ROOT) + ".sql";
    try (InputStream dump = UpgradeTest.class.getResourceAsStream(name);
        Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(dump.readAllBytes(), UTF_8));
    }
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY, DAY), Duration.ofDays(28), Set.of());
    clock.set("2027-01-07T11:00:00Z");
  }

  @Test
  void eachDebtHasItsStateAndItsTries() {
    assertThat(
            Stream.of(
                    "old", "oldback", "spent", "settled", "retried", "planned", "changed", "again",
                    "bad")
                .map(this::debt))
        .extracting(
            debt ->
                debt.state().word() + " " + debt.tries() + " " + debt.code() + " " + debt.retryOn())
        .containsExactly(
            "collected 1 null null",
            "failed 1 null null",
            "failed 2 null null",
            "settled 1 null null",
            "collected 2 AM04 null",
            "failed 1 AM04 2027-01-08",
            "failed 1 AM04 null",
            "failed 1 MS03 null",
            "unsent 0 null null");
    assertThat(events(EventType.DEBTS_CHANGED)).isZero();
  }

  @Test
  void anUnmatchedReturnStopsItsDebtAndIsKnownWhenItIsReadAgain() {
    String line =
        """
        {"kind":"returned","place":2,"ids":{"reference":"planned"},"amount":13,"code":"AM04","date":"2027-01-06","calls":[]}""";
    String fingerprint =
        ByteString.encodeUtf8(
                """
                ["returned",{"reference":"planned"},"13",null,"AM04","2027-01-06",[],null,null]""")
            .sha256()
            .substring(0, 16)
            .hex();
    Jdbi.create(url())
        .useHandle(
            handle ->
                handle.execute(
                    "INSERT INTO bank_line VALUES (900, ?, 1, 1, 'unmatched', 0, ?, 'it was for another amount')",
                    fingerprint,
                    line));

    reconcile(returned("'reference': 'planned', 'amount': 13, 'date': '2027-01-06'"));

    assertThat(results).extracting(LineResult::number).containsExactly(900L);
    clock.advance(DAY);
    assertThat(dueRetries("friday")).isEmpty();
  }

  @Test
  void itsShortfallsStay() {
    assertThat(shortfalls())
        .containsExactly(
            "2027-01-05 invalid 1",
            "2027-01-05 other_amount 2",
            "2027-01-05 retry_changed 1",
            "2027-01-04 invalid 1");
  }

  @Test
  void whatWaitedOrWasPlannedIsSentOnce() {
    for (String workflow : List.of("waiting-retry", "waiting-recollect")) {
      Attempt call = call(new OpenBatches(ledger()).batchesOf(workflow).orElseThrow(), SUCCESS);
      assertThat(call.call().debits()).extracting(one -> one.tryNumber()).containsExactly(2);
    }
    clock.advance(DAY);

    assertThat(sent(call(dueRetries("friday").orElseThrow(), SUCCESS)))
        .containsExactly("6:planned");
    assertThat(
            step(
                daily(
                    MONDAY.plusDays(4),
                    "1:old=10, 2:oldback=10, 3:spent=10, 7:listed=10, 9:again=10")))
        .isInstanceOf(Step.Done.class);
  }

  @Test
  void aMigrationThatFailsHalfwayChangesNothingAndCanBeRunAgain() {
    Jdbi tables = Jdbi.create(url());
    tables.useHandle(handle -> handle.execute("CREATE TABLE overpayment (in_the_way INTEGER)"));
    assertThatThrownBy(this::ledger).isInstanceOf(LedgerException.class);
    assertThat(
            tables.<Integer, RuntimeException>withHandle(
                handle -> handle.select("SELECT COUNT(*) FROM retry").mapTo(Integer.class).one()))
        .isEqualTo(5);

    tables.useHandle(handle -> handle.execute("DROP TABLE overpayment"));

    assertThat(debt("planned").retryOn()).isEqualTo(MONDAY.plusDays(4));
  }
}
