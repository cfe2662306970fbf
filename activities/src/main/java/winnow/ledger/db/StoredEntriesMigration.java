package winnow.ledger.db;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.entry.Entry;
import winnow.entry.References;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

/**
 * The part of ledger format 2 that SQL cannot do: it gives stored references their new spelling,
 * and fills in amounts, their sums, and the slots of entries that may still be sent.
 */
final class StoredEntriesMigration implements JavaMigration {
  private static final Logger LOG = LoggerFactory.getLogger(StoredEntriesMigration.class);
  private static final int BATCHES_A_LOG_LINE = 1000;
  private static final int ENTRIES_PER_STATEMENT = 100;

  private record Batch(long listId, int number, int open, boolean finished) {}

  private record Stored(Entry entry, Outcome outcome, boolean respelled) {}

  private final Ledger ledger;

  StoredEntriesMigration(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public void migrate(Context context) {
    Tx tx = new Tx(new PreparedStatements(context.getConnection()), ledger.policy(), Instant.EPOCH);
    List<Batch> batches =
        tx.list(
            "SELECT * FROM batch ORDER BY list_id, number",
            row ->
                new Batch(
                    row.number("list_id"),
                    row.integer("number"),
                    row.integer("open"),
                    row.timeOrNull("finished_at") != null));
    for (int at = 0; at < batches.size(); at++) {
      if (at > 0 && at % BATCHES_A_LOG_LINE == 0) {
        LOG.info("Migrating the ledger: {} of {} batches.", at, batches.size());
      }
      migrate(tx, batches.get(at));
    }
    respellPurgedReferences(tx);
  }

  private static void migrate(Tx tx, Batch batch) {
    // A finished batch needs no slots, so its bare IDs need no change.
    List<Stored> entries =
        tx.list(
            "SELECT position, user_key, user_id, reference, fields, amount, currency, outcome FROM entry WHERE list_id = ? AND batch = ? AND (fields IS NOT NULL OR ?) ORDER BY position",
            row -> reread(tx, row.entry(), row.word("outcome", Outcome.class)),
            batch.listId(),
            batch.number(),
            !batch.finished());
    for (int from = 0; from < entries.size(); from += ENTRIES_PER_STATEMENT) {
      int to = Math.min(from + ENTRIES_PER_STATEMENT, entries.size());
      setAmountsAndSlots(tx, batch, entries.subList(from, to), from);
    }
    // Setting a reference rewrites its index, so only those that change are set.
    tx.each(
        "UPDATE entry SET reference = ? WHERE list_id = ? AND batch = ? AND position = ?",
        entries.stream().filter(Stored::respelled).map(Stored::entry).toList(),
        entry -> Tx.args(entry.reference(), batch.listId(), batch.number(), entry.position()));
    Amounts amounts =
        Amounts.total(
            entries.stream()
                .map(stored -> stored.entry().amount().times(1, stored.outcome()))
                .toList());
    if (amounts.withoutAmount() < entries.size()) {
      long total =
          tx.count(
              "SELECT total FROM batch WHERE list_id = ? AND number = ?",
              batch.listId(),
              batch.number());
      tx.update(
          "UPDATE batch SET amounts = ?, amounts_open = open WHERE list_id = ? AND number = ?",
          Json.write(amounts.plus(new Amounts(List.of(), 0, total - entries.size()))),
          batch.listId(),
          batch.number());
    }
  }

  /** In one statement, since PostgreSQL takes longer to plan an entry's update than to make it. */
  private static void setAmountsAndSlots(Tx tx, Batch batch, List<Stored> entries, int firstSlot) {
    List<@Nullable Object> args = new ArrayList<>();
    for (int at = 0; at < entries.size(); at++) {
      Entry entry = entries.get(at).entry();
      args.add(batch.listId());
      args.add(batch.number());
      args.add(entry.position());
      args.add(entry.amount().storedAmount());
      args.add(entry.amount().currency());
      args.add(batch.finished() ? null : firstSlot + at);
    }
    // With the whole key in each row, neither database compares every entry with every row.
    tx.update(
        "UPDATE entry SET amount = given.column4, currency = given.column5, slot = CAST(given.column6 AS INTEGER) FROM (VALUES "
            + String.join(", ", Collections.nCopies(entries.size(), "(?, ?, ?, ?, ?, ?)"))
            + ") AS given WHERE list_id = given.column1 AND batch = given.column2 AND position = given.column3",
        args.toArray());
  }

  private static Stored reread(Tx tx, Entry old, Outcome outcome) {
    String reference = old.reference() == null ? null : References.keyOf(old.reference());
    Entry entry =
        new Entry(
            old.position(),
            old.userKey(),
            old.userJson(),
            reference,
            old.fields(),
            tx.policy().amountUnit().read(old.asObject()).amount());
    return new Stored(entry, outcome, !Objects.equals(reference, old.reference()));
  }

  /** All of these were collected, so it does not matter which of two that merge is kept. */
  private static void respellPurgedReferences(Tx tx) {
    List<String> misspelled = new ArrayList<>();
    tx.forEach(
        "SELECT reference FROM debt",
        row -> row.text("reference"),
        reference -> {
          if (!References.keyOf(reference).equals(reference)) {
            misspelled.add(reference);
          }
        });
    tx.each(
        "INSERT INTO debt (reference, collected_by) SELECT ?, collected_by FROM debt WHERE reference = ? ON CONFLICT DO NOTHING",
        misspelled,
        old -> Tx.args(References.keyOf(old), old));
    tx.each("DELETE FROM debt WHERE reference = ?", misspelled, old -> Tx.args(old));
  }

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("3");
  }

  @Override
  public String getDescription() {
    return "stored entries";
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }
}
