package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;

/**
 * Says which debt an entry with no reference belongs to. These entries are one debt:
 *
 * <ul>
 *   <li>Those with the same user, date and fields.
 *   <li>The copies that a recollect made of them. A copy that was given a later due date stays the
 *       debt that it was copied from, however much it looks like an entry of that later date.
 *   <li>An invalid one, and the one that a later list of its date brought for the same user.
 * </ul>
 */
public final class DebtsWithoutReference {
  /**
   * Past this many on one date, as when a source gives everybody one ID, each entry stands alone.
   */
  public static final int MOST_OF_ONE_USER = 1000;

  /** A user's entries on one collection date, apart from copies. */
  private static final class OfUser {
    final List<DebtEntries.Read> withoutReference = new ArrayList<>();
    @Nullable DebtEntry newestValid;
  }

  private final Tx tx;
  private final DebtEntries entries;
  private final Map<Long, List<LocalDate>> datesOfList = new HashMap<>();
  private final Set<String> withTooMany = new HashSet<>();
  private @Nullable LocalDate purgedBefore;

  DebtsWithoutReference(Tx tx, DebtEntries entries) {
    this.tx = tx;
    this.entries = entries;
  }

  /** A holiday that was added later can give one due date two collection dates. */
  boolean hasTwoDates(long listId) {
    return collectionDates(listId).size() > 1;
  }

  private List<LocalDate> collectionDates(long listId) {
    return datesOfList.computeIfAbsent(
        listId,
        id ->
            tx.list(
                "SELECT DISTINCT collection_date FROM stored_list WHERE due_date = (SELECT due_date FROM list WHERE id = ?) ORDER BY 1",
                row -> row.date("collection_date"),
                id));
  }

  /**
   * {@code ofReference} gives the debt of an entry that corrects an invalid one and has a
   * reference.
   */
  Map<EntryKey, Debt> of(List<DebtEntries.Read> all, Function<String, Debt> ofReference) {
    Map<EntryKey, Debt> debts = new HashMap<>();
    all.stream()
        .filter(DebtEntries.Read::alone)
        .map(DebtEntries.Read::entry)
        .forEach(entry -> debts.put(entry.key(), debt(List.of(entry), gap(entry))));
    List<DebtEntries.Read> some = all.stream().filter(read -> !read.alone()).toList();
    Map<EntryKey, DebtEntries.Read> originals = new HashMap<>();
    some.forEach(read -> originals.put(read.entry().key(), original(read)));
    Map<String, OfUser> users =
        read(originals.values().stream().map(DebtEntries.Read::entry).toList());
    for (DebtEntries.Read read : some) {
      EntryKey key = read.entry().key();
      if (!debts.containsKey(key)) {
        Debt debt = of(requireNonNull(originals.get(key)), users, ofReference);
        debts.put(key, debt);
        if (debt.gap() != Debt.Gap.TOO_MANY) {
          debt.entries().forEach(member -> debts.putIfAbsent(member.key(), debt));
        }
      }
    }
    return debts;
  }

  /** Follows copies back to the oldest entry that no purge has removed. */
  private DebtEntries.Read original(DebtEntries.Read read) {
    Lineage lineage = read.entry().lineage();
    return lineage == null ? read : entries.at(lineage.follows()).map(this::original).orElse(read);
  }

  private List<String> keysOf(DebtEntry entry) {
    return collectionDates(entry.key().listId()).stream()
        .map(date -> date + entry.entry().userKey())
        .toList();
  }

  private Map<String, OfUser> read(List<DebtEntry> originals) {
    Map<String, OfUser> users = new HashMap<>();
    List<String> keys =
        originals.stream()
            .flatMap(entry -> keysOf(entry).stream())
            .distinct()
            .filter(key -> !withTooMany.contains(key))
            .toList();
    boolean anyInvalid = originals.stream().anyMatch(entry -> entry.outcome() == Outcome.INVALID);
    for (List<String> some : Lists.partition(keys, Debts.AT_ONCE)) {
      entries.forEach(
          "e.collection_date || e.user_key IN (:keys) AND e.follows_list IS NULL AND (:all OR e.reference || '' IS NULL)",
          Map.of("keys", some, "all", anyInvalid),
          read -> add(users, read));
    }
    return users;
  }

  private void add(Map<String, OfUser> users, DebtEntries.Read read) {
    DebtEntry entry = read.entry();
    String key = entry.list().collectionDate() + entry.entry().userKey();
    OfUser user = users.computeIfAbsent(key, unused -> new OfUser());
    if (entry.outcome() != Outcome.INVALID
        && (user.newestValid == null
            || DebtEntry.OLDEST_FIRST.compare(entry, user.newestValid) > 0)) {
      user.newestValid = entry;
    }
    if (entry.entry().reference() != null) {
      return;
    }
    if (user.withoutReference.size() < MOST_OF_ONE_USER) {
      user.withoutReference.add(read);
    } else {
      withTooMany.add(key);
    }
  }

  private Debt of(
      DebtEntries.Read original, Map<String, OfUser> users, Function<String, Debt> ofReference) {
    DebtEntry given = original.entry();
    if (given.lineage() != null) {
      return debt(withCopies(List.of(original)), Debt.Gap.PURGED);
    }
    if (keysOf(given).stream().anyMatch(withTooMany::contains)) {
      return debt(withCopies(List.of(original)), Debt.Gap.TOO_MANY);
    }
    OfUser sameDate = users.get(given.list().collectionDate() + given.entry().userKey());
    DebtEntry later = sameDate == null ? null : sameDate.newestValid;
    DebtEntry first =
        given.outcome() == Outcome.INVALID
                && later != null
                && later.key().listId() > given.key().listId()
            ? later
            : given;
    String reference = first.entry().reference();
    if (reference != null) {
      return ofReference.apply(reference);
    }
    List<DebtEntries.Read> same =
        keysOf(first).stream()
            .flatMap(key -> Stream.ofNullable(users.get(key)))
            .flatMap(user -> user.withoutReference.stream())
            .filter(other -> isSameDebt(first, other.entry()))
            .toList();
    return debt(withCopies(same), gap(first));
  }

  private static boolean isSameDebt(DebtEntry one, DebtEntry other) {
    // Entries with no ID may be anybody's, and only their places tell them apart.
    return (!one.entry().userJson().equals("null")
            || one.key().position() == other.key().position())
        && one.entry()
            .isPlainlySameDebt(
                other.entry(),
                one.list().collectionDate().equals(other.list().collectionDate())
                    || one.dueDate().equals(other.dueDate()));
  }

  private List<DebtEntry> withCopies(List<DebtEntries.Read> some) {
    List<DebtEntry> all = new ArrayList<>();
    for (DebtEntries.Read read : some) {
      all.add(read.entry());
      if (read.copied()) {
        all.addAll(withCopies(entries.copiesOf(read.entry().key())));
      }
    }
    return all;
  }

  private Debt.Gap gap(DebtEntry original) {
    if (purgedBefore == null) {
      purgedBefore = PurgedTries.purgedBefore(tx).orElse(LocalDate.MIN);
    }
    return collectionDates(original.key().listId()).get(0).isBefore(purgedBefore)
        ? Debt.Gap.PURGED
        : Debt.Gap.NONE;
  }

  private static Debt debt(List<DebtEntry> entries, Debt.Gap gap) {
    return Debt.of(null, entries, List.of(), DebtRow.NONE, gap);
  }
}
