package winnow.ledger.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.*;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import winnow.testing.LedgerCase;

class SchemaTest extends LedgerCase {
  @Test
  void severalWhoOpenANewLedgerAtOnceAllGetIt() throws Exception {
    String url = url();
    Callable<Long> opening =
        () -> {
          try (Ledger ledger = open(url)) {
            return ledger.read(tx -> tx.count("SELECT COUNT(*) FROM control"));
          }
        };
    ExecutorService threads = Executors.newCachedThreadPool();

    for (Future<Long> rows : threads.invokeAll(Collections.nCopies(6, opening))) {
      assertThat(rows.get()).isEqualTo(1);
    }
    threads.shutdown();
    assertThat(folder).isDirectoryNotContaining("glob:**-lock");
  }

  @Test
  void aLedgerOfANewerWinnowIsRefused() {
    ledger().change(tx -> tx.update("UPDATE flyway_schema_history SET version = '999'"));

    assertThatThrownBy(() -> open(url())).hasMessageContaining("written by a newer Winnow");
  }

  @Test
  void aMissingFolderIsNamed() {
    Path file = folder.resolve("missing/winnow.db");

    assertThatThrownBy(() -> open("jdbc:sqlite:" + file))
        .hasMessageContaining(file + " cannot be used: its folder does not exist");
  }
}
