package winnow.cli.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.testing.Bank;
import winnow.testing.Database;
import winnow.testing.Site;

class EmbeddedTest {
  @AutoClose Site site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).withLedger();
  }

  @Test
  void theDemoCollectsEverybodyItCanAndNobodyTwice() {
    Site.Ran demo = site.winnow("demo");

    assertThat(demo.code()).isZero();
    assertThat(demo.out())
        .contains(
            "10,000 entries: 9,994 collected, 6 rejected.",
            "rejected  insufficient funds",
            "9,994 debts paid, 39 returns, 0 charged twice");
    assertThat(demo.err()).contains("100%");
  }

  @ParameterizedTest
  @EnumSource
  void aSecondRunChargesNobodyAgain(Database database) {
    site.set("ledger.url", database.create(site.folder)).withLedger();
    site.bank.due = "[1, 2, 3, null]";
    site.bank.bad.add("1");

    assertThat(site.winnow("daily", "--embedded").out())
        .contains("4 entries: 2 collected, 1 rejected, 1 invalid.");
    assertThat(site.winnow("daily", "--embedded").out())
        .contains("4 entries: 1 invalid, 3 skipped.", "already rejected", "already collected");
    assertThat(site.bank.calls).containsExactly(List.of("1", "2", "3"), List.of("2", "3"));
  }

  @Test
  void aDoubtOutlivesTheRunAndIsLeftToResolve() {
    site.bank.loseNextReply();

    Site.Ran run = site.winnow("collect", "1", "2", "--embedded");
    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).contains("2 in_doubt", " cancel --attempt").doesNotContain(" retry ");
    assertThat(site.winnow("collect", "2", "3", "--embedded").out())
        .contains("1 collected, 1 skipped", "in doubt elsewhere");
    assertThat(site.winnow("status").code()).isEqualTo(3);

    String[] command =
        run.out()
            .lines()
            .filter(line -> line.contains("If it charged the call: "))
            .findAny()
            .orElseThrow()
            .split("winnow ", -1)[1]
            .split(" ", -1);
    assertThat(site.winnow(command).out()).contains("Recorded as collected: 2 entries.");
    assertThat(site.winnow(command).err()).contains("decided already");
    assertThat(site.winnow("status").code()).isZero();
    assertThat(site.bank.charges).isEqualTo(Map.of("1", 1, "2", 1, "3", 1));
  }

  @Test
  void onAClosedDayWhatIsUnsentIsCancelled() {
    site.set("calendar.holidays", List.of(site.config().today()));

    Site.Ran run = site.winnow("collect", "1", "2", "--embedded");

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).contains("2 cancelled");
    assertThat(run.err()).contains("It waits until");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void whatItCancelsAtItsEndStillReachesATarget() throws Exception {
    try (MockWebServer target = new MockWebServer()) {
      target.enqueue(Bank.reply(200, ""));
      target.start(InetAddress.getLoopbackAddress(), 0);
      site.set("calendar.holidays", List.of(site.config().today()))
          .set(
              "notify",
              List.of(
                  Map.of(
                      "url",
                      "http://127.0.0.1:" + target.getPort(),
                      "secret",
                      "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0")));

      site.winnow("collect", "1", "--embedded");

      assertThat(target.getRequestCount()).isEqualTo(1);
      assertThat(target.takeRequest().getBody().utf8())
          .contains("batch.finished", "\"outcome\":\"cancelled\"");
    }
  }

  @Test
  void aSourceThatAnswersWithHtmlFailsWithOneClearMessage() {
    site.bank.due = "<html>Log in</html>";

    Site.Ran run = site.winnow("daily", "--embedded");

    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).containsOnlyOnce("is HTML or XML, not JSON");
  }

  @Test
  void withoutEmbeddedAMissingServerIsNamed() {
    Site.Ran run = site.winnow("collect", "1");

    assertThat(run.code()).isEqualTo(1);
    assertThat(run.err()).startsWith("Temporal does not answer at 127.0.0.1:").hasLineCount(1);
  }

  @Test
  void aDryRunShowsWhoAndWhatAndChangesNothing() {
    site.winnow("collect", "1", "--embedded");
    site.winnow("hold", "2", "--by", "ops");
    String before = site.winnow("status").out();

    Site.Ran run = site.winnow("collect", "1", "2", "007", "x", "4", "4", "--dry-run");

    assertThat(run.out())
        .contains(
            "1  skipped  already collected",
            "2  skipped  on hold, by ops",
            "x  invalid",
            "4  skipped  repeated",
            "Would send 2 entries, and keep out 4 entries.",
            "First request: {\"user_ids\":[\"007\",4]}");
    assertThat(site.winnow("status").out()).isEqualTo(before);
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void everyCommandsHelpHasAnExample() {
    List<String> commands =
        site.winnow("--help")
            .out()
            .lines()
            .filter(line -> line.matches("  [a-z-]+  +[A-Z].*"))
            .map(line -> line.strip().split(" ", -1)[0])
            .toList();

    assertThat(commands)
        .contains("demo", "collect", "approve", "import", "rebind", "purge")
        .allSatisfy(
            command ->
                assertThat(site.winnow(command, "--help").out())
                    .contains("--config", "Example:\n  winnow " + command));
  }

  @Test
  void aDryRunMakesNoLedger() {
    site.set("ledger.url", "jdbc:sqlite:other.db");
    assertThat(site.winnow("collect", "1", "--dry-run").out()).contains("Would send 1 entry");
    assertThat(site.folder.resolve("other.db")).doesNotExist();
  }

  @Test
  void itMakesNoLedgerAndTakesNoneThatAnotherCommandMadeInPassing() {
    site.set("ledger.url", "jdbc:sqlite:copy.db");

    assertThat(site.winnow("collect", "1", "--embedded").err())
        .contains("`winnow check` makes a new one");
    assertThat(site.folder.resolve("copy.db")).doesNotExist();
    site.winnow("status");
    assertThat(site.winnow("collect", "1", "--embedded").code()).isEqualTo(2);
    assertThat(site.bank.calls).isEmpty();
    site.winnow("check");
    assertThat(site.winnow("collect", "1", "--embedded").code()).isZero();
  }
}
