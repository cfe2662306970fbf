package winnow.ledger.control;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.testing.Database;
import winnow.testing.LedgerCase;
import winnow.workflows.activity.BatchRef;

class RestoreWatchTest extends LedgerCase {
  private static final String WHY = "fewer writes than a worker has seen";

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private void anotherProcessWrites() {
    try (Ledger other = open(url())) {
      other.change(tx -> OPS.record(tx, "hold"));
    }
  }

  private void loseTheLastWrite() throws SQLException {
    execute("UPDATE control SET write_count = write_count - 1");
  }

  @Test
  void aLostWriteOfAnotherProcessStopsTheNextClaim() throws SQLException {
    RestoreWatch watch = RestoreWatch.start(ledger());
    BatchRef list = list("1");
    anotherProcessWrites();
    watch.look();
    assertThat(new Brake(ledger()).reason()).isEmpty();

    loseTheLastWrite();

    assertWaits(list, WHY);
    assertThat(events(EventType.BRAKE_PULLED)).isOne();
    new Brake(ledger()).resume(OPS);
    watch.look();
    assertThat(sent(claim(list))).containsExactly("1");
  }

  @Test
  void anIdleWorkerNoticesTooAndAddsToAnOlderReason() throws SQLException {
    RestoreWatch watch = RestoreWatch.start(ledger());
    new Brake(ledger()).pause(OPS);
    watch.look();
    loseTheLastWrite();

    watch.look();

    assertThat(new Brake(ledger()).reason().orElseThrow()).contains("paused by ops", WHY);
  }

  @Test
  void aTransactionThatIsRolledBackNeitherLooksLikeALossNorHidesOne() throws SQLException {
    RestoreWatch watch = RestoreWatch.start(ledger());
    var unused = ledger().writeAndRollBack(Tx::serial);
    ledger().change(tx -> {});
    assertThat(new Brake(ledger()).reason()).isEmpty();

    loseTheLastWrite();
    unused = ledger().writeAndRollBack(Tx::serial);
    anotherProcessWrites();
    ledger().change(tx -> {});
    watch.look();

    assertThat(new Brake(ledger()).reason().orElseThrow()).contains(WHY);
  }

  /** The write-ahead log still has the newest count, while older pages come from the backup. */
  @Test
  void aSqliteFileThatIsOverwrittenBesideItsLogPullsTheBrake() throws SQLException, IOException {
    assumeTrue(database == Database.SQLITE);
    RestoreWatch watch = RestoreWatch.start(ledger());
    BatchRef list = list("1");
    Path file = Path.of(ledger().name());
    execute("PRAGMA wal_checkpoint(TRUNCATE)");
    byte[] backup = Files.readAllBytes(file);
    anotherProcessWrites();
    execute("PRAGMA wal_checkpoint(TRUNCATE)");
    ledger().change(tx -> {});
    watch.look();
    assertThat(new Brake(ledger()).reason()).isEmpty();

    Files.write(file, backup, WRITE);

    assertWaits(list, WHY);
  }

  @Test
  void nothingIsWrittenOnceSqlitesLogWasDeleted() throws IOException {
    assumeTrue(database == Database.SQLITE);
    ledger().change(tx -> {});

    Files.delete(Path.of(ledger().name() + "-wal"));

    assertThatThrownBy(() -> ledger().change(tx -> {}))
        .hasMessageContainingAll("was deleted or replaced", "adopt-ledger");
  }
}
