package winnow.ledger.shortfall;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.DebtHistory;
import winnow.workflows.Outcome;
import winnow.workflows.format.LowercaseEnum;

/**
 * Chooses the stored entries of a date that a recollect sends again. Promise 1 then screens the
 * copies as it does any list.
 *
 * @param date a collection date, or a due date
 * @param newDueDate null to keep each entry's own
 */
public record RecollectChoice(LocalDate date, Pick pick, @Nullable LocalDate newDueDate) {
  /**
   * A list that a command has written waits this long for its workflow before it counts for
   * nothing.
   */
  private static final Duration DRAFT_EXPIRY = Duration.ofHours(1);

  /** Which entries are wanted. */
  public enum Pick implements LowercaseEnum {
    /** A retry that was skipped stays due, and is sent by the next retry run. */
    SKIPPED("e.outcome = 'skipped' AND l.kind <> 'retry'"),
    REJECTED("e.outcome = 'rejected'"),
    CANCELLED("e.outcome = 'cancelled'"),
    RETURNED(BankFacts.WHOLLY_RETURNED);

    private final String condition;

    Pick(String condition) {
      this.condition = condition;
    }
  }

  /** What became of one entry that has the wanted outcome. */
  public enum Result {
    TAKEN,
    /** Its debt has been collected. */
    COLLECTED,
    /** Another entry of its debt has yet to be sent, or is in doubt. */
    OPEN,
    /** A recollect or a retry has sent it again, and that entry failed in its turn. */
    FAILED_AGAIN,
    /** Its user has too many entries with no reference to tell their debts apart. */
    TOO_MANY_WITHOUT_REFERENCE,
    /** It has no reference, and a purge may have removed its debt's charge. */
    PURGED,
    /** It was stored under another {@code amount_unit}, so a copy would have another amount. */
    OTHER_UNIT,
    /** A later list has its reference with another amount or currency. */
    OTHER_AMOUNT,
    /** Another entry of the same debt is taken. */
    REPEAT,
    /** It may be another debt of a user who is taken, and one list can charge a user only once. */
    LATER
  }

  private record Stored(EntryKey key, Entry entry, Lineage lineage) {}

  public boolean hasStoredList(Ledger ledger) {
    return ledger.read(
        tx ->
            tx.exists(
                "SELECT 1 FROM list WHERE (collection_date = ? OR due_date = ?) AND stored_at IS NOT NULL AND purged_at IS NULL",
                date,
                date));
  }

  /** Hands over each copy, and returns how many entries had each result. */
  public Map<Result, Long> forEach(Ledger ledger, BiConsumer<JsonNode, Lineage> copy) {
    return ledger.snapshot(
        tx -> {
          Map<Result, Long> results = new EnumMap<>(Result.class);
          TakenOfUser taken = new TakenOfUser();
          Histories histories = new Histories(tx);
          tx.forEach(
              "SELECT e.*, COALESCE(e.due_date, l.due_date) AS due FROM list l JOIN entry e ON e.list_id = l.id"
                  + " WHERE (l.collection_date = ? OR l.due_date = ?) AND l.stored_at IS NOT NULL AND "
                  + pick.condition
                  + " ORDER BY e.user_key, COALESCE(e.reference, ''), e.list_id, e.position",
              row -> new Stored(row.entryKey(), row.entry(), lineage(tx, row)),
              stored -> {
                Result result = judge(tx, stored, histories, taken);
                results.merge(result, 1L, Long::sum);
                if (result == Result.TAKEN) {
                  Entry entry = stored.entry();
                  copy.accept(
                      entry.fields() == null ? entry.userId().json() : entry.asObject(),
                      stored.lineage());
                }
              },
              date,
              date);
          return results;
        });
  }

  private Lineage lineage(Tx tx, Row row) throws SQLException {
    Lineage own = row.lineage();
    int tryNumber = own == null ? 1 : own.tryNumber();
    return newDueDate != null
        ? new Lineage(
            row.entryKey(), newDueDate, tx.calendar().collectionDate(newDueDate), tryNumber)
        : new Lineage(
            row.entryKey(),
            row.date("due"),
            own == null ? row.date("collection_date") : own.screenFrom(),
            tryNumber);
  }

  private Result judge(Tx tx, Stored stored, Histories histories, TakenOfUser taken) {
    DebtHistory debt = histories.of(stored).orElse(null);
    if (debt == null) {
      return Result.TOO_MANY_WITHOUT_REFERENCE;
    }
    if (debt.collected(pick == Pick.RETURNED).isPresent()) {
      return Result.COLLECTED;
    } else if (debt.isOpen()
        || debt.members().stream().anyMatch(member -> isAboutToStart(tx, member))) {
      return Result.OPEN;
    } else if (pick != Pick.REJECTED
        && !Collections.disjoint(
            debt.outcomesOfCopiesAfter(stored.key()),
            Set.of(Outcome.REJECTED, Outcome.COLLECTED))) {
      return Result.FAILED_AGAIN;
    } else if (debt.mayLackAPurgedCharge(tx)) {
      return Result.PURGED;
    } else if (!tx.policy().amountUnit().agreesWith(stored.entry())) {
      return Result.OTHER_UNIT;
    } else if (cameLaterWithOtherMoney(tx, stored)) {
      return Result.OTHER_AMOUNT;
    }
    return taken
        .add(stored)
        .filter(twin -> !disputeTheAmount(stored, twin))
        .map(twin -> debt.contains(twin.key()) ? Result.REPEAT : Result.LATER)
        .orElse(Result.TAKEN);
  }

  /** Entries that this recollect picks as well are left to {@link #disputeTheAmount}. */
  private boolean cameLaterWithOtherMoney(Tx tx, Stored stored) {
    Entry entry = stored.entry();
    return entry.reference() != null
        && tx
            .list(
                "SELECT e.amount, e.currency, e.fields FROM entry e JOIN list l ON l.id = e.list_id WHERE e.reference = ? AND e.list_id > ?"
                    + " AND l.stored_at IS NOT NULL AND l.kind IN ('daily', 'given') AND e.outcome <> 'invalid'"
                    + " AND NOT ((l.collection_date = ? OR l.due_date = ?) AND "
                    + pick.condition
                    + ")",
                row -> Entry.moneyKey(row.amount(), row.textOrNull("fields")),
                entry.reference(),
                stored.key().listId(),
                date,
                date)
            .stream()
            .anyMatch(later -> !later.equals(entry.moneyKey()));
  }

  /**
   * Whether two twins give one debt two amounts. Both are then taken, and the new list makes both
   * invalid. With a new due date, a person has said that entries with no reference are other debts.
   */
  private boolean disputeTheAmount(Stored one, Stored twin) {
    boolean oneDebt =
        (one.entry().reference() != null && twin.entry().reference() != null)
            || (newDueDate == null && one.lineage().dueDate().equals(twin.lineage().dueDate()));
    return oneDebt && !one.entry().moneyKey().equals(twin.entry().moneyKey());
  }

  private static boolean isAboutToStart(Tx tx, DebtHistory.Member member) {
    Instant writtenAt = member.writtenAt();
    return !member.listed()
        && member.follows() != null
        && writtenAt != null
        && tx.now().isBefore(writtenAt.plus(DRAFT_EXPIRY));
  }

  /** Keeps the last answer, since a user's entries come together and often repeat one debt. */
  private static final class Histories {
    private final Tx tx;
    private Set<EntryKey> keys = Set.of();
    private DebtHistory last = new DebtHistory(List.of());
    private @Nullable String userWithTooMany;

    Histories(Tx tx) {
      this.tx = tx;
    }

    /** Empty if {@link DebtHistory#hasTooManyWithoutReference}. */
    Optional<DebtHistory> of(Stored stored) {
      Entry entry = stored.entry();
      if (!keys.contains(stored.key())) {
        if (entry.reference() == null
            && (entry.userKey().equals(userWithTooMany)
                || DebtHistory.hasTooManyWithoutReference(tx, stored.key()))) {
          userWithTooMany = entry.userKey();
          return Optional.empty();
        }
        last = DebtHistory.of(tx, stored.key(), entry);
        keys = last.members().stream().map(DebtHistory.Member::key).collect(toSet());
      }
      return Optional.of(last);
    }
  }

  /** The entries taken so far for the user whose entries are being read. */
  private static final class TakenOfUser {
    /** An entry with no reference is under "", which is no valid reference. */
    private final Map<String, Stored> byReference = new HashMap<>();

    private String user = "";

    /** Takes the entry, or else returns the taken one that may be the same debt. */
    Optional<Stored> add(Stored stored) {
      Entry entry = stored.entry();
      if (!entry.userKey().equals(user)) {
        user = entry.userKey();
        byReference.clear();
      }
      Optional<Stored> twin =
          entry.reference() == null
              ? byReference.values().stream().findAny()
              : Optional.ofNullable(
                  byReference.getOrDefault(entry.reference(), byReference.get("")));
      if (twin.isEmpty()) {
        byReference.put(Objects.toString(entry.reference(), ""), stored);
      }
      return twin;
    }
  }
}
