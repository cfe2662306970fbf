package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.entry.EntryKey;
import winnow.entry.References;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.UserId;

/** Finds debits in the ledger. One instance serves one statement, on one thread. */
final class Debits {
  /** About 16 MiB. */
  private static final int MOST_CACHED_SLOTS = 4_000_000;

  private static final String COLUMNS =
      """
      SELECT e.list_id, e.batch, e.position, e.slot, e.user_key, e.reference, e.collection_date, e.amount, e.currency,
             a.id, a.round, a.debit_tag, a.claimed_at, a.holds_users,
             CASE WHEN e.outcome = 'collected' AND e.round = a.round THEN a.charged_on END AS charged_on,
             (SELECT claimed_at FROM attempt WHERE list_id = e.list_id AND batch = e.batch AND round = 1) AS first_at,
             EXISTS (SELECT 1 FROM bank_fact f WHERE f.list_id = e.list_id AND f.batch = e.batch
               AND f.position = e.position AND f.round = a.round LIMIT 1 OFFSET 0) AS has_facts
      """;

  private static final String OF_ATTEMPT =
      COLUMNS + "FROM attempt a JOIN entry e ON e.list_id = a.list_id AND e.batch = a.batch WHERE ";

  /** Each entry in the last attempt that held it. One that was never in a call has no row. */
  private static final String LAST_ATTEMPT =
      """
       entry e
      LEFT JOIN batch b ON b.list_id = e.list_id + 0 AND b.number = e.batch + 0
      JOIN attempt a ON a.list_id = e.list_id + 0 AND a.batch = e.batch + 0 AND a.round = COALESCE(e.round, b.round)
      WHERE
      """;

  private static final String LAST_OF_ENTRY = COLUMNS + "FROM" + LAST_ATTEMPT;

  /** No index has the slot, since every list would pay for it. A batch's slots never change. */
  private final Map<String, int[]> positionsByTag = new HashMap<>();

  private int cachedSlots;

  /** By {@link StoredDebit#name}. */
  Optional<StoredDebit> named(Tx tx, String name) {
    Matcher parts = Pattern.compile("(.+)/(\\d{1,9})").matcher(name);
    if (!parts.matches()) {
      return Optional.ofNullable(withIds(tx, List.of(name)).get(name));
    }
    String sql = OF_ATTEMPT + "a.id = ? AND e.position = ?";
    return tx.find(sql, row -> debit(tx, row), parts.group(1), Integer.valueOf(parts.group(2)));
  }

  /** The debits that these IDs name, by each ID as it is given. */
  Map<String, StoredDebit> withIds(Tx tx, List<String> debitIds) {
    Map<String, DebitId> ids = new HashMap<>();
    List<List<Object>> keys = new ArrayList<>();
    for (String text : new TreeSet<>(debitIds)) { // In this order, those of a call are together.
      DebitId id = DebitId.parse(text).orElse(null);
      if (id != null) {
        int[] positions = positions(tx, id.tag());
        if (id.slot() < positions.length) {
          ids.put(text, id);
          keys.add(List.of(id.tag(), positions[id.slot()]));
        }
      }
    }
    Map<String, StoredDebit> found = new HashMap<>();
    ValueRows.select(
            tx,
            COLUMNS
                + """
                FROM %s v CROSS JOIN attempt a CROSS JOIN entry e
                WHERE a.debit_tag = v.column1 AND e.list_id = a.list_id + 0 AND e.batch = a.batch + 0 AND e.position = v.column2 + 0
                """,
            keys,
            row -> debit(tx, row))
        .forEach(debit -> found.put(debit.name(), debit));
    ids.forEach(
        (text, id) -> {
          if (!found.containsKey(text) && found.containsKey(id.toString())) {
            found.put(text, found.get(id.toString()));
          }
        });
    return found;
  }

  private int[] positions(Tx tx, String tag) {
    int[] positions = positionsByTag.get(tag);
    if (positions == null) {
      Map<Integer, Integer> bySlot = new HashMap<>();
      tx.forEach(
          "SELECT e.slot, e.position FROM attempt a JOIN entry e ON e.list_id = a.list_id AND e.batch = a.batch"
              + " WHERE a.debit_tag = ? AND e.slot IS NOT NULL",
          row -> Map.entry(row.integer("slot"), row.integer("position")),
          slot -> bySlot.put(slot.getKey(), slot.getValue()),
          tag);
      if (bySlot.isEmpty()) {
        return new int[0];
      }
      positions =
          IntStream.rangeClosed(0, Collections.max(bySlot.keySet()))
              .map(slot -> bySlot.getOrDefault(slot, 0))
              .toArray();
      cachedSlots += positions.length + 30; // The 30 stand for the map's own entry.
      if (cachedSlots > MOST_CACHED_SLOTS) {
        positionsByTag.clear();
        cachedSlots = positions.length;
      }
      positionsByTag.put(tag, positions);
    }
    return positions;
  }

  /** By each reference as it is compared. One that was never in a call is left out. */
  static Map<String, List<StoredDebit>> withReferences(Tx tx, Stream<String> references) {
    return ValueRows.select(
            tx,
            COLUMNS + "FROM %s v CROSS JOIN" + LAST_ATTEMPT + "e.reference = v.column1",
            references.map(References::keyOf).distinct().sorted().map(List::<Object>of).toList(),
            row -> debit(tx, row))
        .stream()
        .collect(groupingBy(debit -> requireNonNull(debit.reference())));
  }

  static List<StoredDebit> withReference(Tx tx, String reference) {
    return select(tx, LAST_OF_ENTRY + "e.reference = ?", References.keyOf(reference));
  }

  /**
   * The reference's entries that were in a call, or else its newest. Empty if it was never listed.
   */
  static List<EntryKey> entriesOf(Tx tx, String reference) {
    List<StoredDebit> sent = withReference(tx, reference);
    return !sent.isEmpty()
        ? sent.stream().map(StoredDebit::entry).toList()
        : tx.list(
            "SELECT list_id, batch, position FROM entry_now WHERE reference = ? ORDER BY list_id + 0 DESC LIMIT 1",
            Row::entryKey,
            References.keyOf(reference));
  }

  static Optional<StoredDebit> lastOf(Tx tx, EntryKey entry) {
    String sql = LAST_OF_ENTRY + "e.list_id = ? AND e.batch = ? AND e.position = ?";
    return tx.find(sql, row -> debit(tx, row), entry.listId(), entry.batch(), entry.position());
  }

  static List<StoredDebit> ofUserOn(Tx tx, String userId, LocalDate collectionDate) {
    return select(
        tx,
        LAST_OF_ENTRY + "e.collection_date || e.user_key = ?",
        collectionDate + UserId.keyOf(userId));
  }

  static List<StoredDebit> ofUser(Tx tx, String userId) {
    return select(
        tx,
        LAST_OF_ENTRY + "e.collection_date || e.user_key IN (SELECT collection_date || ? FROM day)",
        UserId.keyOf(userId));
  }

  /**
   * What stands for this debit's entry since adopt-ledger put it in doubt, if that is charged or
   * may be. Only such an attempt follows one with debit IDs, has none itself, and can charge.
   */
  static Optional<StoredDebit> sinceAdoption(Tx tx, StoredDebit debit) {
    return lastOf(tx, debit.entry())
        .filter(later -> later.round() > debit.round() && DebitId.parse(later.name()).isEmpty())
        .filter(later -> later.isCharged() || later.callIsOpen());
  }

  static List<StoredDebit> ofCall(Tx tx, String attempt) {
    return select(tx, OF_ATTEMPT + "a.id = ? AND (e.round IS NULL OR e.round >= a.round)", attempt);
  }

  private static List<StoredDebit> select(Tx tx, String sql, Object... args) {
    return tx.list(sql, row -> debit(tx, row), args);
  }

  private static StoredDebit debit(Tx tx, Row row) throws SQLException {
    String tag = row.textOrNull("debit_tag");
    LocalDate chargedOn = row.dateOrNull("charged_on");
    return new StoredDebit(
        row.entryKey(),
        row.integer("slot"),
        row.integer("round"),
        row.text("id"),
        tag == null
            ? row.text("id") + "/" + row.integer("position")
            : new DebitId(tag, row.integer("slot")).toString(),
        row.text("user_key"),
        row.textOrNull("reference"),
        row.date("collection_date"),
        row.amount(),
        sentOn(tx, row.time("first_at"), chargedOn),
        sentOn(tx, row.time("claimed_at"), chargedOn),
        chargedOn,
        row.flag("holds_users"),
        row.flag("has_facts"));
  }

  /** An import is recorded after the day of its charge. */
  private static LocalDate sentOn(Tx tx, Instant claimedAt, @Nullable LocalDate chargedOn) {
    LocalDate day = tx.calendar().dateOf(claimedAt);
    return chargedOn != null && chargedOn.isBefore(day) ? chargedOn : day;
  }
}
