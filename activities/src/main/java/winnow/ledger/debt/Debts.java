package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.workflows.Outcome;

/**
 * Reads debts, as {@link DebtsWithReference} and {@link DebtsWithoutReference} group their entries.
 * It keeps some of what it has read, so make a new one after a change.
 */
public final class Debts {
  /** How many debts are read with one query. */
  public static final int AT_ONCE = 500;

  private static final String OF_BATCH = "e.list_id = :list AND e.batch = :batch";

  /** An entry and its debt. */
  public record Found(DebtEntry entry, Debt debt) {
    /** Whether it is the debt's first entry of this kind, so that the debt is counted once. */
    public boolean isFirst(Predicate<DebtEntry> kind) {
      DebtEntry first = debt.first(kind);
      return first != null && first.key().equals(entry.key());
    }
  }

  private final Tx tx;
  private final DebtEntries entries;
  private final DebtsWithoutReference withoutReference;
  private final DebtsWithReference withReference;

  public Debts(Tx tx) {
    this.tx = tx;
    this.entries = new DebtEntries(tx);
    this.withReference = new DebtsWithReference(tx, entries);
    this.withoutReference = new DebtsWithoutReference(tx, entries);
  }

  /** {@code reference} is as {@link References#keyOf} gives it. It need not be known. */
  public Debt of(String reference) {
    return of(List.of(reference)).get(0);
  }

  /** One debt for each reference, in their order. */
  public List<Debt> of(Collection<String> references) {
    Map<String, Debt> debts = new HashMap<>();
    Iterables.partition(references, AT_ONCE)
        .forEach(some -> debts.putAll(withReference.of(some, List.of())));
    return references.stream().map(reference -> requireNonNull(debts.get(reference))).toList();
  }

  /** Empty if a purge has removed the entry. */
  public Optional<Found> at(EntryKey key) {
    return at(List.of(key)).stream().findAny();
  }

  /** Those of these entries that no purge has removed. */
  public List<Found> at(Collection<EntryKey> keys) {
    List<Found> found = new ArrayList<>();
    Map<List<Number>, List<Integer>> byBatch = new LinkedHashMap<>();
    keys.forEach(
        key ->
            byBatch
                .computeIfAbsent(List.of(key.listId(), key.batch()), unused -> new ArrayList<>())
                .add(key.position()));
    byBatch.forEach(
        (batch, positions) ->
            Lists.partition(positions, AT_ONCE)
                .forEach(
                    some ->
                        forEachIn(
                            batch.get(0).longValue(),
                            batch.get(1).intValue(),
                            "e.position IN (:positions)",
                            Map.of("positions", some),
                            found::add)));
    return found;
  }

  /**
   * By position, the batch's entries of this outcome whose debts have more to them than that entry.
   * Nothing is known against the others.
   */
  public Map<Integer, Found> withHistory(BatchRow batch, Outcome outcome, Overlap overlap) {
    Map<Integer, Found> found = new HashMap<>();
    forEach(
        List.of(batch.listId()),
        OF_BATCH + " AND e.outcome = :outcome AND " + DebtEntries.HAS_HISTORY,
        Map.of(
            "list",
            batch.listId(),
            "batch",
            batch.number(),
            "outcome",
            outcome,
            "overlap",
            overlap == Overlap.POSSIBLE),
        one -> found.put(one.entry().key().position(), one));
    return found;
  }

  /**
   * Hands over the entries of one collection date that were rejected, are in a call, or were
   * charged on the day {@code from} or later, and that have the user of one of the batch's entries
   * with this outcome. One of the two must have no reference.
   */
  public void forEachSentTwin(
      BatchRow batch, Outcome outcome, LocalDate date, LocalDate from, Consumer<DebtEntry> action) {
    String own = " FROM entry WHERE list_id = :list AND batch = :batch AND outcome = :outcome";
    entries.forEach(
        "e.collection_date || e.user_key IN (SELECT :date || user_key"
            + own
            + ") AND (e.list_id <> :list OR e.batch <> :batch)"
            + " AND (e.reference || '' IS NULL OR e.user_key IN (SELECT user_key"
            + own
            + " AND reference || '' IS NULL))"
            + " AND (e.outcome = 'rejected' OR (e.outcome = 'pending' AND t.holds_users) OR (e.outcome = 'collected' AND t.charged_on >= :from))",
        Map.of(
            "list",
            batch.listId(),
            "batch",
            batch.number(),
            "outcome",
            outcome,
            "date",
            date,
            "from",
            from),
        read -> action.accept(read.entry()));
  }

  /**
   * * Whether an entry of this user and collection date has a charge that stands, for whatever
   * debt.
   */
  public boolean isCharged(String userKey, LocalDate date) {
    List<Try> tries = new ArrayList<>();
    entries.forEach(
        "e.collection_date || e.user_key = :key AND e.outcome = 'collected'",
        Map.of("key", date + userKey),
        read -> tries.add(requireNonNull(read.entry().asTry())));
    return tries.stream().anyMatch(Try::stands);
  }

  /** Hands over each entry of the batch that is not a charge that stands, with its debt. */
  public void forEachUnpaidEntry(long listId, int batch, Consumer<Found> action) {
    forEachIn(listId, batch, "(e.outcome <> 'collected' OR e.bank = 'returned')", Map.of(), action);
  }

  /**
   * Hands over the entries of a collection date or a due date that have this outcome, by user. Of
   * the collected ones, it gives those that the bank has returned.
   */
  public void forEachOn(LocalDate date, Outcome outcome, Consumer<Found> action) {
    List<Long> lists =
        tx.list(
            "SELECT id FROM list WHERE collection_date = ? OR due_date = ?",
            row -> row.number("id"),
            date,
            date);
    if (!lists.isEmpty()) {
      forEach(
          lists,
          "e.list_id IN (SELECT id FROM list WHERE collection_date = :date OR due_date = :date) AND e.outcome = :outcome"
              + " AND (e.outcome <> 'collected' OR e.bank = 'returned') ORDER BY e.user_key, COALESCE(e.reference, ''), e.list_id, e.position",
          Map.of("date", date, "outcome", outcome),
          action);
    }
  }

  /** {@code condition} is as for {@link DebtEntries#forEach}. */
  void forEachIn(
      long listId, int batch, String condition, Map<String, ?> args, Consumer<Found> action) {
    Map<String, Object> all = new HashMap<>(args);
    all.put("list", listId);
    all.put("batch", batch);
    forEach(List.of(listId), OF_BATCH + " AND " + condition + " ORDER BY e.position", all, action);
  }

  private void forEach(
      List<Long> lists, String condition, Map<String, ?> args, Consumer<Found> action) {
    Map<String, Object> all = new HashMap<>(args);
    all.putIfAbsent("overlap", true);
    all.put("two_dates", lists.stream().anyMatch(withoutReference::hasTwoDates));
    List<DebtEntries.Read> some = new ArrayList<>();
    entries.forEachNotingOthers(
        condition,
        all,
        read -> {
          some.add(read);
          if (some.size() == AT_ONCE) {
            withDebts(some).forEach(action);
            some.clear();
          }
        });
    withDebts(some).forEach(action);
  }

  private List<Found> withDebts(List<DebtEntries.Read> some) {
    Map<Boolean, List<DebtEntries.Read>> byKind =
        some.stream().collect(partitioningBy(read -> read.entry().entry().reference() != null));
    List<DebtEntries.Read> known = requireNonNull(byKind.get(true));
    Map<String, Debt> referenced =
        withReference.of(
            known.stream().map(read -> requireNonNull(read.entry().entry().reference())).toList(),
            known);
    Map<EntryKey, Debt> bare = withoutReference.of(requireNonNull(byKind.get(false)), this::of);
    List<Found> found = new ArrayList<>(some.size());
    for (DebtEntries.Read read : some) {
      String reference = read.entry().entry().reference();
      found.add(
          new Found(
              read.entry(),
              requireNonNull(
                  reference != null ? referenced.get(reference) : bare.get(read.entry().key()))));
    }
    return found;
  }
}
