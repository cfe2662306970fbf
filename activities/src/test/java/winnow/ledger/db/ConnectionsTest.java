package winnow.ledger.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import winnow.ledger.control.Brake;
import winnow.testing.Database;
import winnow.testing.LedgerCase;
import winnow.testing.PgBouncer;
import winnow.testing.Postgres;

/** What the ledger asks of its connections, and what it says when they fail. */
class ConnectionsTest extends LedgerCase {
  private static String setting(Tx tx, String name) {
    return tx.find("SELECT current_setting(?) AS value", row -> row.text("value"), name)
        .orElseThrow();
  }

  @Test
  void aCommitWaitsForTheDiskEvenBehindPgBouncerAndWhateverTheServersDefaults() throws IOException {
    if (database == Database.SQLITE) {
      List<Long> pragmas =
          ledger()
              .write(
                  tx ->
                      Stream.of("fullfsync", "synchronous", "wal_autocheckpoint")
                          .map(name -> tx.count("PRAGMA " + name))
                          .toList());
      assertThat(pragmas).containsExactly(1L, 2L, 8000L);
      return;
    }
    try (PgBouncer pooler =
            new PgBouncer(
                folder,
                "synchronous_commit = off",
                "default_transaction_isolation = serializable");
        Ledger pooled = open(pooler.url())) {
      Set<String> sessions = new HashSet<>();
      for (int round = 0; round < 20; round++) {
        pooled.change(
            tx -> {
              sessions.add("" + tx.count("SELECT pg_backend_pid()"));
              assertThat(setting(tx, "synchronous_commit")).isEqualTo("on");
              assertThat(setting(tx, "transaction_isolation")).isEqualTo("read committed");
              assertThat(pooled.<String>read(beside -> setting(beside, "enable_seqscan")))
                  .isEqualTo("off");
            });
        // Transactions take the server's sessions in turn, so this shifts the writer to another.
        if (round % 2 == 0) {
          Jdbi.create(pooler.url() + "&prepareThreshold=0")
              .useHandle(
                  neighbour ->
                      assertThat(neighbour.select("SHOW enable_seqscan").mapTo(String.class).one())
                          .as("what another client of the pooler finds")
                          .isEqualTo("on"));
        }
      }
      assertThat(sessions).hasSizeGreaterThan(1);
    }
  }

  @Test
  void aLedgerThatAnswersQueriesAndTakesNoWritesIsAProblem() {
    WriteProbe probe = new WriteProbe(ledger());
    assertThat(probe.problem()).isEmpty();

    refuseWrites();

    assertThat(new Brake(ledger()).reason()).isEmpty();
    assertThat(probe.problem()).get().asString().contains("no writes");
  }

  @Test
  void aFullDiskThatFailsARealWriteIsAProblemThoughAnEmptyOneFits() {
    // For SQLite the probe looks at the disk itself.
    try (Ledger full = open(Postgres.shared().newDatabase())) {
      assertThatThrownBy(() -> full.change(tx -> tx.update("DO $$ BEGIN RAISE disk_full; END $$")))
          .isInstanceOf(LedgerException.class);

      assertThat(new WriteProbe(full).problem()).get().asString().contains("disk is full");
      pass(61);
      assertThat(new WriteProbe(full).problem()).isEmpty();
    }
  }

  @Test
  void whatMustFollowACommitIsNotDoneForATransactionThatFailsOrIsRolledBack() {
    List<String> done = new ArrayList<>();
    Function<String, Function<Tx, Integer>> work =
        table ->
            tx -> {
              tx.afterCommit(() -> done.add(table));
              return tx.update("DELETE FROM " + table);
            };

    assertThatThrownBy(() -> ledger().write(work.apply("absent")))
        .isInstanceOf(LedgerException.class);
    ledger().writeAndRollBack(work.apply("act"));
    ledger().write(work.apply("event"));

    assertThat(done).containsExactly("event");
  }

  private void refuseWrites() {
    List<String> statements =
        database == Database.SQLITE
            ? List.of(
                "CREATE TRIGGER refuse BEFORE UPDATE ON control BEGIN SELECT RAISE(FAIL, 'no writes'); END")
            : List.of(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no writes'; END $$",
                "CREATE TRIGGER refuse BEFORE UPDATE ON control EXECUTE FUNCTION refuse()");
    ledger().change(tx -> statements.forEach(tx::update));
  }
}
