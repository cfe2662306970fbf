package winnow.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Site;

class DemoTest {
  @Test
  void theDemoCollectsReadsTheStatementAndRetriesTheReturns(@TempDir Path folder) {
    try (Site site = new Site(folder)) {
      Site.Ran ran = site.winnow("demo", "--report");

      assertThat(ran.code()).as(ran.err()).isZero();
      assertThat(ran.out())
          .containsSubsequence(
              "9,994 collected",
              "9,955 debits settled and 39 returned",
              "39 collected",
              "39 debits settled",
              "Still owed: 6 debts",
              "9,994 debts paid, 39 returns, 0 charged twice");
    }
  }
}
