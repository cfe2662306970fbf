package winnow.ledger.bank;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import winnow.entry.BadFileException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.statements.Statement;
import winnow.statements.StatementLine;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Keeps a statement's lines in the ledger from when they are read until they are applied. So a
 * statement counts whole or not at all, though no transaction holds more than one part of it.
 */
record StatementStore(Ledger ledger) {
  /** How many debits one transaction deals with. */
  private static final int PART_DEBITS = 4000;

  /** A credit for a batch may be for a whole call, whatever count it gives. */
  private static final int DEBITS_OF_A_BATCH_CREDIT = 500;

  private static final String UNFINISHED =
      " AND id IN (SELECT statement_id FROM statement_part UNION SELECT statement_id FROM statement_batch)";

  /** A statement that nothing has touched for this long was left by a process that died. */
  private static final Duration ABANDONED = Duration.ofMinutes(1);

  /** Longer, since a fetch can wait half an hour for a page. */
  private static final Duration ABANDONED_DRAFT = Duration.ofDays(1);

  /**
   * A statement that counts.
   *
   * @param repeated whether one with the same lines was taken before
   */
  record Stored(long id, String name, String digest, boolean repeated, boolean feed) {}

  record Batch(long listId, int number) {}

  /** Streams a statement in parts, and returns the digest of its lines. */
  static String inParts(Statement statement, Consumer<List<StatementLine>> action) {
    Parts parts = new Parts(action);
    statement.read(parts::add);
    parts.flush();
    return parts.digest.hash().toString();
  }

  private static final class Parts {
    private final Hasher digest = Hashing.sha256().newHasher();
    private final Consumer<List<StatementLine>> action;
    private List<StatementLine> lines = new ArrayList<>();
    private long debits;
    private long total;

    Parts(Consumer<List<StatementLine>> action) {
      this.action = action;
    }

    void add(StatementLine line) {
      if (++total > Statement.MOST_LINES) {
        throw new BadFileException("it is past the limit of 10 million lines");
      }
      lines.add(line);
      digest.putBytes(line.fingerprint().toByteArray());
      debits += line.kind() == StatementLine.Kind.BATCH_CREDIT ? DEBITS_OF_A_BATCH_CREDIT : 1;
      if (debits >= PART_DEBITS) {
        flush();
      }
    }

    void flush() {

      if (!lines.isEmpty()) {
        action.accept(lines);
      }
      lines = new ArrayList<>();
      debits = 0;
    }
  }

  /** Reads and stores the statements. If any of them is refused, none counts. */
  List<Stored> store(List<NamedStatement> statements) {
    List<Long> ids = new ArrayList<>();
    List<String> digests = new ArrayList<>();
    try {
      for (NamedStatement statement : statements) {
        long id = begin(statement);
        ids.add(id);
        int[] number = {0};
        digests.add(inParts(statement::read, lines -> addPart(id, ++number[0], Json.write(lines))));
      }
    } catch (LedgerException e) {
      throw e; // Its drafts count for nothing, and are discarded once they are old.
    } catch (RuntimeException e) {
      ids.forEach(this::discard);
      throw e;
    }
    return ledger.write(
        tx ->
            IntStream.range(0, ids.size())
                .mapToObj(at -> accept(tx, ids.get(at), digests.get(at)))
                .toList());
  }

  private long begin(NamedStatement statement) {
    String sql = "INSERT INTO statement (id, name, feed, touched_at) VALUES (?, ?, ?, ?)";
    return ledger.write(
        tx -> {
          long id = tx.serial();
          tx.update(sql, id, Text.line(statement.name(), 300), statement.feed(), tx.now());
          return id;
        });
  }

  private void addPart(long id, int number, String lines) {
    String sql = "INSERT INTO statement_part (statement_id, number, lines) VALUES (?, ?, ?)";
    ledger.change(
        tx -> {
          touchDraft(tx, id);
          tx.update(sql, id, number, lines);
        });
  }

  private static Stored accept(Tx tx, long id, String digest) {
    touchDraft(tx, id);
    boolean repeated = has(tx, digest);
    tx.update("UPDATE statement SET digest = ?, repeated = ? WHERE id = ?", digest, repeated, id);
    return where(tx, "id = ?", id).get(0);
  }

  static boolean has(Tx tx, String digest) {
    return tx.count("SELECT COUNT(*) FROM statement WHERE digest = ?", digest) > 0;
  }

  private static void touchDraft(Tx tx, long id) {
    if (!touch(tx, id)) {
      throw new BadFileException("reading it made no progress for over a day");
    }
  }

  /** Notes that the statement is being worked on. False if it has been discarded. */
  private static boolean touch(Tx tx, long id) {
    return tx.update("UPDATE statement SET touched_at = ? WHERE id = ?", tx.now(), id) > 0;
  }

  /** The statements that count, have the same lines as this one, and have parts left to apply. */
  List<Stored> unfinishedCopiesOf(Stored statement) {
    String copies = "digest = ? AND id <> ? AND NOT repeated" + UNFINISHED;
    return ledger.read(tx -> where(tx, copies, statement.digest(), statement.id()));
  }

  /** The statements that count and have parts left, and that nobody is applying. */
  List<Stored> abandoned() {
    String untouched = "digest IS NOT NULL AND touched_at < ?" + UNFINISHED;
    return ledger.read(tx -> where(tx, untouched, tx.now().minus(ABANDONED)));
  }

  void discardAbandonedDrafts() {
    String sql = "SELECT id FROM statement WHERE digest IS NULL AND touched_at < ?";
    ledger
        .read(tx -> tx.list(sql, row -> row.number("id"), tx.now().minus(ABANDONED_DRAFT)))
        .forEach(this::discard);
  }

  /** Removes a draft, or a repeat that was applied. */
  void discard(long id) {
    String someParts =
        "DELETE FROM statement_part WHERE statement_id = ? AND number IN (SELECT number FROM statement_part WHERE statement_id = ? LIMIT 20)";
    while (ledger.write(tx -> tx.update(someParts, id, id)) > 0) {}
    ledger.change(tx -> tx.update("DELETE FROM statement WHERE id = ?", id));
  }

  record Part(int number, List<StatementLine> lines) {
    static Part of(Row row) throws SQLException {
      return new Part(
          row.integer("number"), List.of(Json.read(row.text("lines"), StatementLine[].class)));
    }
  }

  Optional<Part> nextPart(Stored statement) {
    String sql =
        "SELECT number, lines FROM statement_part WHERE statement_id = ? ORDER BY number LIMIT 1";
    return ledger.read(tx -> tx.find(sql, Part::of, statement.id()));
  }

  /** Notes that the statement has stored facts for these batches. */
  static void addBatches(Tx tx, Stored statement, List<Batch> batches) {
    tx.each(
        "INSERT INTO statement_batch (statement_id, list_id, batch) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        batches,
        batch -> Tx.args(statement.id(), batch.listId(), batch.number()));
  }

  /**
   * A statement whose lines are all matched, and whose facts have yet to take effect. Whoever finds
   * one applies it, since another file may repeat those facts, and so count as nothing new.
   */
  Optional<Stored> nextWithBatches() {
    String matched =
        "id IN (SELECT statement_id FROM statement_batch) AND NOT EXISTS (SELECT 1 FROM statement_part WHERE statement_id = id)";
    return ledger.read(tx -> where(tx, matched)).stream().findFirst();
  }

  /** Takes the next of those batches, for this transaction to apply their facts. */
  static List<Batch> takeBatches(Tx tx, Stored statement) {
    touch(tx, statement.id());
    List<Batch> taken = new ArrayList<>();
    int entries = 0;
    for (Map.Entry<Batch, Integer> next :
        tx.list(
            """
            SELECT list_id, batch, (SELECT total FROM batch b WHERE b.list_id = s.list_id AND b.number = s.batch) AS total
            FROM statement_batch s WHERE statement_id = ? ORDER BY list_id, batch LIMIT 100
            """,
            row ->
                Map.entry(
                    new Batch(row.number("list_id"), row.integer("batch")), row.integer("total")),
            statement.id())) {
      if (entries < PART_DEBITS) {
        taken.add(next.getKey());
        entries += next.getValue();
      }
    }
    tx.each(
        "DELETE FROM statement_batch WHERE statement_id = ? AND list_id = ? AND batch = ?",
        taken,
        batch -> Tx.args(statement.id(), batch.listId(), batch.number()));
    return taken;
  }

  /** Takes a part for this transaction to apply. False if another process has applied it. */
  static boolean take(Tx tx, Stored statement, Part part) {
    touch(tx, statement.id());
    String sql = "DELETE FROM statement_part WHERE statement_id = ? AND number = ?";
    return tx.update(sql, statement.id(), part.number()) > 0;
  }

  private static List<Stored> where(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT * FROM statement WHERE " + condition + " ORDER BY id",
        row ->
            new Stored(
                row.number("id"),
                row.text("name"),
                row.text("digest"),
                row.flag("repeated"),
                row.flag("feed")),
        args);
  }
}
