package winnow.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.Database;
import winnow.testing.Programs;
import winnow.workflows.format.Json;

@ParameterizedClass
@MethodSource("winnow.testing.Database#underTest")
class SqlSourceTest {
  private static final LocalDate DATE = LocalDate.of(2027, 1, 4);
  private static final String COUNTING =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000000) ";

  @Parameter Database database;
  @TempDir Path folder;
  private String url;

  @BeforeEach
  void fill() {
    url = database.create(folder);
    execute(
        "CREATE TABLE invoice (customer BIGINT, total NUMERIC(10, 2), due DATE, extra JSON, note TEXT)");
    execute(
        "INSERT INTO invoice VALUES (9007199254740993, 19.99, '2027-01-04', '{\"a\": [1.50]}', NULL), (2, 5, '2027-01-05', NULL, 'DE22 Erika')");
  }

  private void execute(String sql) {
    Jdbi.create(url).useHandle(handle -> handle.execute(sql));
  }

  private SqlSource source(String query) {
    return new SqlSource(
        new SqlSource.Login(url, null, "hunter22"),
        SqlQuery.parse(query),
        ZoneId.of("Asia/Singapore"),
        true);
  }

  private String fetch(String query) {
    List<JsonNode> entries = new ArrayList<>();
    source(query).due(DATE).forEach(entries::add);
    return Json.write(entries).replace('"', '\'');
  }

  private void onPostgresqlOnly() {
    assumeTrue(database == Database.POSTGRESQL);
  }

  @Test
  void eachRowOfTheDateIsAnEntryWithExactValues() {
    assertThat(
            fetch(
                "SELECT customer AS \"USER_ID\", total, due, extra, note, 'a;?' AS b FROM invoice -- '{date}';\nWHERE due >= {date} AND due <= {date}; -- done"))
        .isEqualTo(
            "[{'user_id':9007199254740993,'total':19.99,'due':'2027-01-04','extra':{'a':[1.50]},'note':null,'b':'a;?'}]");
  }

  @Test
  void onlyAQueryWithADateConfirmsDebts() {
    assertThat(source("SELECT {date}").confirmsDebts()).isTrue();
    assertThat(source("SELECT 1 /* {date} */").confirmsDebts()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      5.00::numeric(10, 2)                        => 5.00
      12345678901234567890123::numeric            => 12345678901234567890123
      19.9::real                                  => 19.9
      'NaN'::numeric                              => 'NaN'
      'ab'::char(4)                               => 'ab'
      '{"a": 1}'::jsonb ? 'a'                     => true
      ARRAY[{date}, NULL]                         => ['2027-01-04',null]
      '2027-01-04 09:00'::timestamp               => '2027-01-04T09:00:00'
      '2027-01-04 09:00+08'::timestamptz          => '2027-01-04T01:00:00Z'
      '2027-01-03 20:00Z'::timestamptz::date      => '2027-01-04'
      '5b0e8c3a6f1d4c579a427d3e1b9f0c68'::uuid    => '5b0e8c3a-6f1d-4c57-9a42-7d3e1b9f0c68'
      """)
  void eachTypeOfPostgresqlHasItsJson(String sql, String json) {
    onPostgresqlOnly();
    assertThat(fetch("SELECT " + sql + " AS user_id")).isEqualTo("[{'user_id':" + json + "}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      SELECT customer AS user_id FROM invoices               => invoices
      SELECT customer FROM invoice                           => no column user_id, only customer
      SELECT 1 AS user_id, 2 AS "User_Id"                    => two columns named user_id
      SELECT 1 AS user_id FROM invoice WHERE due = '{date}'  => with no quotes
      SELECT 1 AS user_id FROM invoice WHERE due = ?         => source.query
      ;                                                      => it is empty
      COMMIT; DELETE FROM invoice                            => one statement
      DELETE FROM invoice RETURNING customer AS user_id      => only
      DELETE FROM invoice                                    => source.query
      """)
  void aBadQuerySaysWhyAndChangesNothing(String query, String why) {
    assertThatThrownBy(() -> fetch(query))
        .hasMessageContaining(why)
        .hasMessageNotContaining("jdbc:");
    assertThat(fetch("SELECT COUNT(*) AS user_id FROM invoice")).isEqualTo("[{'user_id':2}]");
  }

  @Test
  void aRowsValueIsQuotedOnlyInTheDetail() {
    onPostgresqlOnly();
    assertThatThrownBy(() -> fetch("SELECT note::int AS user_id FROM invoice"))
        .hasMessageEndingWith("invalid input syntax for type integer: [...].")
        .isInstanceOfSatisfying(
            SourceException.class,
            e -> assertThat(e.detail().orElseThrow()).contains("DE22 Erika"));
  }

  @Test
  void aDatabaseThatIsNotThereFailsTheFetchAndIsNotMade() {
    url =
        database == Database.SQLITE
            ? "jdbc:sqlite:" + folder.resolve("none.db")
            : "jdbc:postgresql://127.0.0.1:" + Programs.freePort() + "/a?password=hunter33";

    assertThatThrownBy(() -> fetch("SELECT 1 AS user_id"))
        .hasMessageContaining("cannot be opened")
        .hasMessageNotContaining("hunter");
    assertThat(folder.resolve("none.db")).doesNotExist();
  }

  @Test
  void aConnectionThatDropsHalfwayFailsTheFetch() {
    onPostgresqlOnly();
    AtomicInteger rows = new AtomicInteger();
    Fetch fetch = source(COUNTING + "SELECT pg_backend_pid() AS user_id FROM n").due(DATE);

    assertThatThrownBy(
            () ->
                fetch.forEach(
                    row -> {
                      if (rows.incrementAndGet() == 5000) {
                        execute("SELECT pg_terminate_backend(" + row.path("user_id") + ")");
                      }
                    }))
        .isInstanceOf(SourceException.class);
    assertThat(rows).hasValueGreaterThanOrEqualTo(5000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4000})
  void aQueryThatHangsEndsWhenItIsStopped(int rowsFirst) {
    String hangs =
        database == Database.SQLITE
            ? COUNTING + "SELECT i AS user_id FROM n WHERE i <= " + rowsFirst
            : COUNTING
                + "SELECT i AS user_id FROM n WHERE i <= "
                + rowsFirst
                + " OR pg_sleep(600) IS NULL";
    Fetch fetch = source(hangs).due(DATE);
    if (rowsFirst == 0) {
      fetch.stop();
    }

    assertThatThrownBy(
            () ->
                fetch.forEach(
                    row -> {
                      if (row.path("user_id").asInt() == rowsFirst) {
                        fetch.stop();
                      }
                    }))
        .hasMessageContaining("the fetch was stopped");
  }

  @Test
  void aQueryThatGivesNoRowInTimeIsCancelled() {
    Fetch fetch =
        new SqlFetch(source(COUNTING + "SELECT MAX(i) AS user_id FROM n"), DATE, Duration.ZERO);

    assertThatThrownBy(() -> fetch.forEach(row -> {})).hasMessageContaining("gave no row");
  }
}
