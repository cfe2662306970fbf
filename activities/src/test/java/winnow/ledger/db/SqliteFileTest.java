package winnow.ledger.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Policies;
import winnow.testing.TestClock;

class SqliteFileTest {
  @TempDir Path folder;

  private Ledger open() {
    return Ledger.open(
        "jdbc:sqlite:" + folder.resolve("winnow.db"),
        Policies.defaults(),
        new TestClock("2027-01-04T10:00:00Z"));
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void aNewLedgerAndItsSideFilesAreForTheirOwnerAndAChosenModeIsKept() throws IOException {
    try (Ledger ledger = open()) {
      ledger.change(Tx::serial);
      for (String name : List.of("winnow.db", "winnow.db-wal", "winnow.db-shm")) {
        assertThat(mode(folder.resolve(name))).as(name).isEqualTo("rw-------");
      }
    }
    Files.setPosixFilePermissions(
        folder.resolve("winnow.db"), PosixFilePermissions.fromString("rw-rw----"));
    open().close();

    assertThat(mode(folder.resolve("winnow.db"))).isEqualTo("rw-rw----");
  }

  @Test
  void nothingIsWrittenOnceTheFileWasDeletedOrReplaced() throws IOException {
    try (Ledger ledger = open()) {
      Path away = Files.move(folder.resolve("winnow.db"), folder.resolve("away.db"));
      assertThatThrownBy(() -> ledger.change(Tx::serial))
          .hasMessageContaining("was deleted or replaced");
      Files.copy(away, folder.resolve("winnow.db"));
      assertThatThrownBy(() -> ledger.change(Tx::serial))
          .hasMessageContaining("was deleted or replaced");
    }
  }
}
