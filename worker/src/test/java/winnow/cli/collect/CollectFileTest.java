package winnow.cli.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Site;

class CollectFileTest {

  @AutoClose Site site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).withLedger();
  }

  @Test
  void aBadLastLineStopsTheWholeFile() {
    Path file = site.write("ids.txt", "1\n2\nthree\n");

    Site.Ran run = site.winnow("collect", "--file", file.toString(), "--embedded");

    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err())
        .startsWith("Nothing was sent. " + file + ": line 3, \"three\"")
        .hasLineCount(1);
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void aTableIsCollectedAndItsUnreadColumnsAreNamed() {
    Site.Ran run =
        site.winnow(
            "collect",
            "--file",
            site.write("march.csv", "Name;User ID\nBo;1\nAl;2\n").toString(),
            "--embedded");

    assertThat(run.err()).contains("Not read: name.");
    assertThat(site.bank.calls).containsExactly(List.of("1", "2"));
  }
}
