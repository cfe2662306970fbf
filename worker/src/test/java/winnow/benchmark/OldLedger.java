package winnow.benchmark;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;

/**
 * A ledger of ten collected days, as release 0.1.0 left it. SQL writes its rows, since collecting
 * ten million entries would take longer than all that is timed on them.
 */
record OldLedger(String url, LocalDate today, int entriesADay) {
  static final int DAYS = 10;

  /** Each day has the same users, who each owe EUR 19.90 under a new reference. */
  void write() {
    String clustered = url.startsWith("jdbc:sqlite:") ? "WITHOUT ROWID" : "";
    Flyway.configure()
        .dataSource(url, null, null)
        .locations("classpath:winnow/ledger")
        .placeholders(Map.of("clustered", clustered, "now", millis(today.minusDays(DAYS)) + ""))
        .target("1")
        .load()
        .migrate();
    for (int list = 1; list <= DAYS; list++) {
      LocalDate date = today.minusDays(DAYS + 1 - list);
      run(
          """
          INSERT INTO day VALUES ('%2$s', '%2$s');
          INSERT INTO list VALUES (%1$d, 'run-%1$d', 'daily-%1$d', TRUE, '%2$s', '%2$s', %4$d / 500, %3$d, NULL);
          WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %4$d / 500)
          INSERT INTO batch (list_id, number, workflow_id, round, total, open, collected, finished_at)
          SELECT %1$d, i, 'daily-%1$d-batch-' || i, 1, 500, 0, 500, %3$d FROM n;
          INSERT INTO attempt (id, list_id, batch, round, entries, state, sends, claimed_at, deadline, verdict, why, charged_on)
          SELECT 'attempt-%1$d-' || number, %1$d, number, 1, 500, 'settled', 1, %3$d, %3$d, 'accepted', 'Accepted.', '%2$s'
          FROM batch WHERE list_id = %1$d;
          WITH RECURSIVE n(i) AS (SELECT 1000000 UNION ALL SELECT i + 1 FROM n WHERE i < 999999 + %4$d)
          INSERT INTO entry (list_id, batch, position, collection_date, user_key, user_id, reference, fields, outcome, round)
          SELECT %1$d, i / 500 - 1999, i - 999999, '%2$s', i || '', i || '', '%2$s-' || i,
            '{"user_id":' || i || ',"reference":"%2$s-' || i || '","amount":"19.90","currency":"EUR"}', 'collected', 1 FROM n;
          INSERT INTO debt SELECT reference, user_key, 'daily-%1$d-batch-' || batch FROM entry WHERE list_id = %1$d;
          UPDATE control SET writes = %1$d
          """
              .formatted(list, date, millis(date), entriesADay));
    }
  }

  /** After the migration: the bank has returned one debit in a hundred, and settled the rest. */
  void addBankFacts() {
    run(
        """
        UPDATE entry SET bank = CASE position % 100 WHEN 0 THEN 'returned' ELSE 'settled' END,
          return_code = CASE position % 100 WHEN 0 THEN 'AM04' END;
        INSERT INTO bank_fact (list_id, batch, position, round, state, code, bank_date, recorded_at, named, unchecked, applied)
          SELECT list_id, batch, position, 1, bank, COALESCE(return_code, ''), collection_date, 0, TRUE, FALSE, TRUE FROM entry;
        INSERT INTO bank_sum SELECT list_id, number, 'settled', 'EUR', TRUE, 495, '9850.50' FROM batch;
        INSERT INTO bank_sum SELECT list_id, number, 'returned', 'EUR', TRUE, 5, '99.50' FROM batch
        """);
  }

  private void run(String statements) {
    Jdbi.create(url).useHandle(handle -> handle.createScript(statements).execute());
  }

  private static long millis(LocalDate date) {
    return date.atTime(12, 0).toInstant(ZoneOffset.UTC).toEpochMilli();
  }
}
