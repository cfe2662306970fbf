package winnow.cli.bank;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.format.Json;

class ReconcileTest {
  private static final String RETURN =
      "[{\"reference\": \"a\", \"status\": \"returned\", \"amount\": 10.5, \"currency\": \"EUR\"}]";

  private Site site;

  @BeforeEach
  void importOneDebit(@TempDir Path folder) {
    site = new Site(folder).set("provider.request", "{debits: $debits}").withLedger();
    Path paid = site.write("paid.csv", "user_id,reference,amount,currency\n1,a,10.50,EUR\n");
    assertThat(
            site.winnow(
                    "import",
                    "--file",
                    paid.toString(),
                    "--date",
                    site.config().today().toString(),
                    "--note",
                    "cut-over")
                .code())
        .isZero();
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void jsonCountsTheNewFactsAndListsWhatDidNotMatch() {
    String table =
        site.write("a.csv", "reference,status,amount\na,settled,\n\"b \"\"2\"\"\",returned,7.00\n")
            .toString();

    Site.Ran ran =
        site.winnow("reconcile", table, site.write("b", RETURN).toString(), "--format", "json");

    JsonNode json = Json.read(ran.out());
    assertThat(ran.code()).isEqualTo(3);
    assertThat(
            List.of(
                json.path("settled").asInt(),
                json.path("returned").asInt(),
                json.path("unmatched").size()))
        .containsOnly(1);
    JsonNode line = json.path("unmatched").get(0);
    assertThat(
            Stream.of("reference", "status", "amount", "line", "place")
                .map(field -> line.path(field).asText()))
        .containsExactly("b \"2\"", "returned", "7.00", "1", "3");
    assertThat(site.winnow("match", "1").err()).contains("Either name the debit");
  }

  @Test
  void aLineThatWaitsIsListedWithItsDebitsAndIsFoundByItsUser() {
    site.winnow(
        "reconcile",
        site.write("a.csv", "user_id,status,amount\n1,returned,\n77,returned,5\n").toString());

    assertThat(site.winnow("match").out())
        .contains("a.csv:", "Bank line 1", "It may mean the debit", "(user 1, reference a)");
    assertThat(site.winnow("status").out()).contains("See the debits of user 1");
    assertThat(site.winnow("user", "77").out()).contains("Bank line 2");
    assertThat(site.winnow("match", "--statement", "a.csv", "--ignore").out())
        .contains("Ignored 1 line");
  }

  @Test
  void oneBadFileRefusesThemAllByNameAndPlace() {
    String good = site.write("good.json", RETURN).toString();

    Site.Ran ran =
        site.winnow(
            "reconcile", good, site.write("cut.xml", "<Document>\n<BkToCstmrStmt>").toString());

    assertThat(ran.code()).isEqualTo(2);
    assertThat(ran.err()).contains("cut.xml was refused: line 2", "cut off", "Nothing was changed");
    assertThat(site.winnow("reconcile", good).out()).contains("1 returned");
  }

  @Test
  void aRetryThatCannotBeSentInTimeIsAShortfallUntilItIsSeen() {
    site.set("retries", Map.of("reasons", List.of("poor"), "after", List.of("2d"), "within", "1d"))
        .set(
            "provider.reply",
            Map.of("rejected", "{reference: \"b\", reason: \"Poor\"}", "others", "not_charged"));
    site.bank.scripts.add(users -> Bank.reply(200, "{\"status\": \"Error\"}"));
    String list = site.write("list.csv", "user_id,reference\n2,b\n3,c\n").toString();

    assertThat(site.winnow("collect", "--file", list, "--embedded").out())
        .contains("Not retried, since retries.within ran out: 1 entry");

    site.winnow("ack", "--date", site.config().today().toString(), "--note", "seen");
    assertThat(site.winnow("status").out()).doesNotContain("Shortfall");
  }

  @Test
  void badSettingsAreNamed() {
    assertThat(site.winnow("retries").err()).contains("retries is not set");
    assertThat(site.winnow("reconcile", "--fetch").err()).contains("statements.url is required");
    assertThat(site.set("retries.reasons", List.of("AM04")).winnow("retries").err())
        .contains("retries.after must list");
  }
}
