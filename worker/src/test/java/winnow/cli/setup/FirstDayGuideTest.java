package winnow.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.Site;

/** Runs the configuration of docs/how-to/first-day.md, with a SQLite file for its database. */
class FirstDayGuideTest {
  @AutoClose Site site;

  @Test
  void aTableOfInvoicesBecomesTheProvidersRequest(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    String example =
        Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/how-to/first-day.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    site.write(
        "winnow.yaml",
        example
            .replace("https://provider.example", site.bank.url())
            .replaceFirst("jdbc:postgresql:\\S+", "jdbc:sqlite:billing.db"));
    site.environment.putAll(Map.of("PROVIDER_TOKEN", "token", "BILLING_PASSWORD", "password"));
    Jdbi.create("jdbc:sqlite:" + folder.resolve("billing.db"))
        .useHandle(
            billing -> {
              billing.execute(
                  "CREATE TABLE invoice (customer_id, number, total, currency, mandate, due_on, paid_on)");
              billing.execute(
                  """
              INSERT INTO invoice VALUES (1, 'a', 19.9, 'EUR', 'm1', '2027-01-04', NULL), (2, 'b', 5, 'EURO', 'm2', '2027-01-04', NULL),
                (3, 'c', 5, 'EUR', 'm3', '2027-01-04', '2027-01-02'), (4, 'd', 5, 'EUR', 'm4', '2027-01-05', NULL)""");
            });

    assertThat(site.winnow("daily", "--date", "2027-01-04", "--dry-run").out())
        .contains(
            "Would send 1 entry, and keep out 1 entry",
            "\"cents\":1990,\"currency\":\"EUR\",\"mandate\":\"m1\"",
            "2  b  invalid");
    assertThat(site.config().source().orElseThrow().confirmsDebts()).isTrue();
  }
}
