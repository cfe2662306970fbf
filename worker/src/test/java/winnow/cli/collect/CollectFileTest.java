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

  @Test
  void theFileOfAnotherDayNeedsItsDateSpelledOut() {
    String yesterday = site.config().today().minusDays(1).toString();
    site.winnow(
        "collect",
        "--file",
        site.write("a.txt", "1\n2\n").toString(),
        "--date",
        yesterday,
        "--embedded");

    Site.Ran again =
        site.winnow(
            "collect", "--file", site.write("b.json", "[\"2\", 1]").toString(), "--embedded");

    assertThat(again.code()).isEqualTo(2);
    assertThat(again.err())
        .contains("a file of the last week: collect-" + yesterday, "add --date " + yesterday);
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void aDryRunLeadsWithSumsAndReviewAndPointsOutAFieldThatIsAlwaysNull() {
    site.set("provider.request", "{debits: map({user_id, mandate: .mandat})}")
        .set("review.entry_over.EUR", 20);
    Path file =
        site.write(
            "a.csv",
            "user_id,amount,currency,mandate\n1,12.34,EUR,m1\n2,30.00,EUR,m2\n2,30.00,EUR,m2\n");

    assertThat(site.winnow("collect", "--file", file.toString(), "--dry-run").out())
        .containsSubsequence(
            "Would send 2 entries, and keep out 1 entry.",
            "EUR 30.00  skipped",
            "EUR 42.34  to send",
            "Review: The list is held",
            "1 entry is over the limit: [user 2 for EUR 30.00]",
            "Null in the request for every entry: .debits[].mandate",
            "First request:",
            "1  send  EUR 12.34");
  }

  @Test
  void aFileCanBeImportedHeldAndReleased() {
    String paid = site.write("paid.csv", "user_id,amount,currency\n1,5.00,EUR\n").toString();
    String disputed = site.write("disputed.txt", "2\n3\n").toString();
    String today = site.config().today().toString();

    assertThat(site.winnow("import", "--file", paid, "--date", today).err()).contains("--note");
    assertThat(site.winnow("import", "--file", paid, "--date", today, "--note", "cut-over").out())
        .contains("1 entry (EUR 5.00 collected)");
    assertThat(site.winnow("hold", "--file", disputed).out()).contains("Put on hold: 2 users");
    assertThat(site.winnow("collect", "1", "2", "3", "4", "--dry-run").out())
        .contains("Would send 1 entry");
    assertThat(site.winnow("release", "--file", disputed).out()).contains("Released: 2 users");
    assertThat(site.winnow("collect", "1", "2", "3", "4", "--dry-run").out())
        .contains("Would send 3 entries");
  }
}
