package winnow.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Site;
import winnow.worker.WorkerService;

class ContainerStorageTest {
  @Test
  void inTheImageAWorkerRefusesALedgerThatWouldGoWithTheContainer(@TempDir Path folder) {
    try (Site site = new Site(folder)) {
      site.environment.put(ContainerStorage.ROOT, folder.toString());

      assertThatThrownBy(() -> WorkerService.start(site.config(), site.environment))
          .isInstanceOf(ConfigException.class)
          .hasMessageContaining("would be lost with this container");
      assertThat(folder.resolve("winnow.db")).doesNotExist();
    }
  }

  @Test
  void aFileOnAnotherFileSystemAndPostgresqlAreTaken(@TempDir Path folder) {
    for (String url : List.of("jdbc:sqlite:" + folder.resolve("a.db"), "jdbc:postgresql://db/a")) {
      assertThatCode(
              () -> ContainerStorage.requireLasting(url, Map.of(ContainerStorage.ROOT, "/dev")))
          .doesNotThrowAnyException();
    }
  }
}
