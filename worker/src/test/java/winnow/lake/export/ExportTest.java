package winnow.lake.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

class ExportTest extends BooksCase {
  private Path lake() {
    return books.site.folder.resolve("lake");
  }

  private Path monday(String file) {
    return lake().resolve("outcomes/dt=" + MONDAY).resolve(file);
  }

  private String export() {
    return books.out("export", "--from", MONDAY, "--to", TUESDAY, "--out", lake().toString());
  }

  /** The first column of each row. Tables are named as {@code $outcomes}. */
  private List<String> duck(String sql) throws SQLException {
    List<String> found = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet rows =
            statement.executeQuery(
                sql.replaceAll(
                    "\\$(\\w+)",
                    "read_parquet('" + lake() + "/$1/*/*.parquet', hive_partitioning = true)"))) {
      while (rows.next()) {
        found.add(rows.getString(1));
      }
    }
    return found;
  }

  @ParameterizedTest
  @EnumSource
  void duckDbReadsTheTotalsOfTheReport(Database database) throws Exception {
    use(database);
    books.rejects.put("1", "no funds");
    books.daily(
        "[1, {'user_id': 2, 'amount': 19.99}, {'user_id': 3, 'amount': '-0.09'}, {'user_id': 4, 'amount': 1e99}, 4, null]");
    nextDay();
    books.doubt(books.store(TUESDAY, true, "[1, 2]"));
    books.out("hold", "9", "--by", "ops");
    books.out("ack", "--date", MONDAY, "--note", "its invalid entries are known");

    export();
    export();

    for (String date : List.of(MONDAY, TUESDAY)) {
      JsonNode report = books.report(date);
      for (Outcome outcome : Outcome.values()) {
        assertThat(
                duck(
                    "SELECT count(*) FROM $outcomes WHERE dt = '"
                        + date
                        + "' AND collection_date = dt AND outcome = '"
                        + outcome.word()
                        + "'"))
            .containsExactly(report.get(outcome.word()).asText());
      }
      JsonNode manifest =
          Json.read(Files.readString(lake().resolve("outcomes/dt=" + date + "/_manifest.json")));
      assertThat(manifest.properties()).containsAll(report.at("/days/0").properties());
      assertThat(manifest.get("rows")).isEqualTo(report.get("total"));
      assertThat(manifest.get("complete").booleanValue()).isEqualTo(date.equals(MONDAY));
    }
    assertThat(new BigDecimal(duck("SELECT sum(amount) FROM $outcomes").get(0)))
        .isEqualByComparingTo("19.90");
    assertThat(
            duck(
                "SELECT amount_text FROM $outcomes WHERE amount IS NULL AND amount_text IS NOT NULL"))
        .containsExactly("1E+99");
    assertThat(duck("SELECT outcome FROM $outcomes WHERE user_id IS NULL"))
        .containsExactly("invalid");
    assertThat(
            books.out(
                "attempt",
                duck("SELECT attempt_id FROM $outcomes WHERE outcome = 'rejected'").get(0)))
        .contains("call 1 of");
    assertThat(
            duck(
                "SELECT concat_ws(' ', dt, epoch_ms(acted_at), acted_by, action, user_key) FROM $decisions WHERE action = 'hold' AND epoch_ms(acted_at_utc) = epoch_ms(acted_at)"))
        .containsExactly(TUESDAY + " " + books.clock.millis() + " ops hold 9");
  }

  @Test
  void columnsAreOnlyEverAddedAndTheDdlDescribesTheFiles() throws Exception {
    books.daily("[1]");
    export();

    String describe =
        "SELECT column_name || ' ' || replace(replace(replace(column_type, 'VARCHAR', 'STRING'), 'INTEGER', 'INT'), ' WITH TIME ZONE', '') FROM (DESCRIBE SELECT * EXCLUDE (dt) FROM ";
    List<String> outcomes = duck(describe + "$outcomes)");
    List<String> decisions = duck(describe + "$decisions)");
    assertThat(String.join(", ", outcomes))
        .startsWith(
            "collection_date DATE, due_date DATE, user_id STRING, user_key STRING, reference STRING, outcome STRING, reason STRING, charged_on DATE,"
                + " amount DECIMAL(38,18), amount_text STRING, currency STRING, list_id STRING, list_workflow_id STRING, daily BOOLEAN, position INT,"
                + " batch INT, workflow_id STRING, attempt_id STRING");
    assertThat(String.join(", ", decisions))
        .startsWith(
            "id BIGINT, collection_date DATE, acted_at TIMESTAMP, acted_by STRING, action STRING, note STRING, workflow_id STRING, attempt_id STRING, user_key STRING");
    assertThat(
            Pattern.compile("(?m)^  `(\\w+)` (\\S+) COMMENT '[^';]+',?$")
                .matcher(Files.readString(lake().resolve("schema.sql")))
                .results()
                .map(column -> column.group(1) + " " + column.group(2)))
        .containsExactlyElementsOf(Stream.concat(outcomes.stream(), decisions.stream()).toList());
  }

  @Test
  void anExportThatBreaksOffLeavesTheOldOneWhole() throws Exception {
    books.daily("[1, 2]");
    export();
    String manifest = Files.readString(monday("_manifest.json"));
    books.daily("[3, {'user_id': 4}]");
    try (Connection ledger = DriverManager.getConnection(books.site.config().ledgerUrl());
        Statement statement = ledger.createStatement()) {
      statement.execute("UPDATE entry SET fields = '{' WHERE user_key = '4'");
    }

    assertThat(books.site.winnow("export", "--out", lake().toString()).code()).isEqualTo(1);

    assertThat(duck("SELECT user_id FROM $outcomes")).containsExactly("1", "2");
    assertThat(monday("_manifest.json")).hasContent(manifest);
    assertThat(monday("").toFile().list())
        .containsExactlyInAnyOrder("part-0.parquet", "_manifest.json");
  }

  @Test
  void aPurgedDateNeverReplacesItsExport() throws Exception {
    books.daily("[1, 2]");
    export();
    nextDay();
    books.out("purge", "--before", TUESDAY);

    assertThat(export()).contains("is kept as it was");
    assertThat(duck("SELECT user_id FROM $outcomes")).containsExactly("1", "2");

    Files.delete(monday("part-0.parquet"));
    assertThat(export()).contains("Purged: 2 entries");
    assertThat(monday("_manifest.json"))
        .content()
        .contains("\"collected\" : 2", "\"purged\" : 2", "\"rows\" : 0");
  }

  @Test
  void aDateWithNothingIsSaidAndAFileIsNoFolder() {
    assertThat(export()).startsWith("Nothing to export");
    assertThat(books.site.winnow("export", "--out", lake().resolve("schema.sql").toString()).err())
        .contains("is not a folder");
  }
}
