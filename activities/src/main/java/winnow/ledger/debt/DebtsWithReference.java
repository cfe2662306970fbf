package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;

/** All entries with one reference are one debt, whatever their users and amounts. */
final class DebtsWithReference {
  /** A broken source can give a million entries one reference. Such a debt is read only once. */
  private static final int MANY_ENTRIES = 1000;

  /** The entries of one reference that have been read so far. */
  private static final class Gathered {
    final List<DebtEntry> entries = new ArrayList<>(2);
    final Map<List<Object>, DebtEntry> firstLeftOut = new HashMap<>();
    int count;

    void add(DebtEntry entry) {
      count++;
      if (entry.outcome() == Outcome.INVALID || entry.outcome() == Outcome.SKIPPED) {
        firstLeftOut.merge(
            List.of(entry.key().listId(), entry.outcome()),
            entry,
            BinaryOperator.minBy(DebtEntry.OLDEST_FIRST));
      } else {
        entries.add(entry);
      }
    }
  }

  private final Tx tx;
  private final DebtEntries entries;
  private final Map<String, Debt> large = new HashMap<>();

  DebtsWithReference(Tx tx, DebtEntries entries) {
    this.tx = tx;
    this.entries = entries;
  }

  /**
   * For up to {@link Debts#AT_ONCE} references. {@code known} are entries of theirs that need not
   * be read again.
   */
  Map<String, Debt> of(List<String> references, List<DebtEntries.Read> known) {
    Map<String, Debt> debts = new HashMap<>(large);
    Map<String, Gathered> wanted = new HashMap<>();
    references.stream()
        .filter(one -> !large.containsKey(one))
        .forEach(one -> wanted.put(one, new Gathered()));
    if (wanted.isEmpty()) {
      return debts;
    }
    gather(wanted, known);
    Map<String, DebtRow> rows = DebtRow.read(tx, wanted.keySet());
    Map<String, List<Try>> purged = PurgedTries.read(tx, wanted.keySet());
    wanted.forEach(
        (reference, own) -> {
          own.entries.addAll(own.firstLeftOut.values());
          Debt debt =
              Debt.of(
                  reference,
                  own.entries,
                  purged.getOrDefault(reference, List.of()),
                  rows.getOrDefault(reference, DebtRow.NONE),
                  Debt.Gap.NONE);
          debts.put(reference, debt);
          if (own.count > MANY_ENTRIES) {
            large.put(reference, debt);
          }
        });
    return debts;
  }

  private void gather(Map<String, Gathered> wanted, List<DebtEntries.Read> known) {
    Set<String> unread = new HashSet<>(wanted.keySet());
    long list = known.isEmpty() ? 0 : known.get(0).entry().key().listId();
    List<Integer> positions = new ArrayList<>();
    for (DebtEntries.Read read : known) {
      String reference = read.entry().entry().reference();
      Gathered own = wanted.get(reference);
      if (own != null && read.alone()) {
        own.add(read.entry());
        unread.remove(reference);
      } else if (own != null && read.entry().key().listId() == list) {
        own.add(read.entry());
        positions.add(read.entry().key().position());
      }
    }
    if (!unread.isEmpty()) {
      entries.forEach(
          "e.reference IN (:references) AND NOT (e.list_id + 0 = :list AND e.position + 0 IN (:positions))",
          Map.of(
              "references",
              unread,
              "list",
              list,
              "positions",
              positions.isEmpty() ? List.of(0) : positions),
          read -> requireNonNull(wanted.get(read.entry().entry().reference())).add(read.entry()));
    }
  }
}
