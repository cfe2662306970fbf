package winnow.ledger.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;

/**
 * Every stored entry that is plainly the same debt as a given one, that one included.
 *
 * <p>With a reference, those are the entries with the same reference and amount. Without one, they
 * are the entries of the same date and fields, and every copy that a recollect made of them. A copy
 * that was given a later due date stays the debt that it was copied from, however much it looks
 * like an entry of that later date.
 */
public record DebtHistory(List<Member> members) {
  /**
   * One entry of the debt.
   *
   * @param outcome as stored, so an entry in a call or a doubt is pending
   * @param returned whether it was collected, and the bank has returned the money
   * @param follows the entry that it was copied from, if it is a copy
   * @param workflowId its batch's
   * @param listed false while its list is a draft
   * @param writtenAt when its list's last entry was written, or null before that
   */
  public record Member(
      EntryKey key,
      Entry entry,
      Outcome outcome,
      boolean returned,
      @Nullable EntryKey follows,
      String workflowId,
      boolean listed,
      @Nullable Instant writtenAt) {}

  private static final String SELECT =
      "SELECT e.list_id, e.batch, "
          + Entries.COLUMNS
          + ", e.outcome, e.follows_list, e.follows_batch, e.follows_position, "
          + BankFacts.WHOLLY_RETURNED
          + " AS returned, b.workflow_id, l.stored_at, l.written_at FROM entry e JOIN list l ON l.id = e.list_id + 0"
          + " LEFT JOIN batch b ON b.list_id = e.list_id + 0 AND b.number = e.batch + 0 WHERE ";

  /**
   * A user's entries that have no reference and are no copies, on a list's date. A holiday that was
   * added later can give one due date two collection dates.
   */
  private static final String OF_USER_AND_DATE =
      "e.collection_date || e.user_key IN (SELECT same.collection_date || ? FROM list own JOIN list same ON same.due_date = own.due_date WHERE own.id = ?)"
          + " AND e.reference || '' IS NULL AND e.follows_list IS NULL";

  private static final String HAS_COPY =
      "EXISTS (SELECT 1 FROM entry c WHERE c.follows_list = e.list_id AND c.follows_batch = e.batch AND c.follows_position = e.position LIMIT 1 OFFSET 0)";

  public static final int MOST_OF_ONE_USER = 1000;

  /**
   * Whether the entry has no reference, and its user has over {@link #MOST_OF_ONE_USER} such
   * entries on its date, as when a source gives everybody one ID. Each of their histories would
   * read them all.
   */
  public static boolean hasTooManyWithoutReference(Tx tx, EntryKey key) {
    return find(tx, key)
        .filter(given -> given.entry().reference() == null)
        .filter(
            given ->
                tx.count(
                        "SELECT COUNT(*) FROM (SELECT 1 FROM entry e WHERE "
                            + OF_USER_AND_DATE
                            + " LIMIT "
                            + (MOST_OF_ONE_USER + 1)
                            + ") AS first_entries",
                        given.entry().userKey(),
                        key.listId())
                    > MOST_OF_ONE_USER)
        .isPresent();
  }

  /** Empty if a purge has removed the entry. */
  public static DebtHistory of(Tx tx, EntryKey key) {
    return new DebtHistory(
        find(tx, key)
            .map(
                given ->
                    given.entry().reference() != null
                        ? withReference(tx, given.entry())
                        : withoutReference(tx, given))
            .orElse(List.of()));
  }

  /** As {@link #of(Tx, EntryKey)}, with one query less, for an entry that has just been read. */
  public static DebtHistory of(Tx tx, EntryKey key, Entry entry) {
    return entry.reference() == null ? of(tx, key) : new DebtHistory(withReference(tx, entry));
  }

  /**
   * The entry that collected the debt, if one has. A returned charge counts unless {@code
   * ignoreReturned}.
   */
  public Optional<Member> collected(boolean ignoreReturned) {
    return listed()
        .filter(
            member ->
                member.outcome() == Outcome.COLLECTED && !(ignoreReturned && member.returned()))
        .findFirst();
  }

  /**
   * Whether this entry was made to send a returned one again. Only for it do returned charges not
   * count.
   */
  public boolean followsReturn(EntryKey key) {
    return member(key)
        .map(Member::follows)
        .flatMap(this::member)
        .filter(Member::returned)
        .isPresent();
  }

  /**
   * Whether a purge may have removed the charge of this debt. A reference is remembered, but of a
   * debt without one nothing is left.
   */
  public boolean mayLackAPurgedCharge(Tx tx) {
    if (members.isEmpty()) {
      return true;
    }
    Member first = members.get(0);
    return first.entry().reference() == null
        && (first.follows() != null
            || tx.exists(
                "SELECT 1 FROM control WHERE purged_before > (SELECT MIN(same.collection_date) FROM list own"
                    + " JOIN list same ON same.due_date = own.due_date WHERE own.id = ? AND same.stored_at IS NOT NULL)",
                first.key().listId()));
  }

  private Optional<Member> member(EntryKey key) {
    return members.stream().filter(member -> member.key().equals(key)).findAny();
  }

  /** Whether an entry of the debt is waiting to be sent, or is in a call or a doubt. */
  public boolean isOpen() {
    return listed().anyMatch(member -> member.outcome() == Outcome.PENDING);
  }

  public boolean contains(EntryKey key) {
    return member(key).isPresent();
  }

  /** The outcomes of the copies that were made after this entry was stored. */
  public Set<Outcome> outcomesOfCopiesAfter(EntryKey key) {
    return listed()
        .filter(member -> member.follows() != null && member.key().listId() > key.listId())
        .map(Member::outcome)
        .collect(toSet());
  }

  private Stream<Member> listed() {
    return members.stream().filter(Member::listed);
  }

  private static List<Member> withReference(Tx tx, Entry given) {
    return where(tx, "e.reference = ?", requireNonNull(given.reference())).stream()
        .filter(
            other ->
                other.entry().userKey().equals(given.userKey())
                    && other.entry().isPlainlySameDebt(given, true))
        .toList();
  }

  private static List<Member> withoutReference(Tx tx, Member given) {
    Member first = firstOf(tx, given);
    List<Member> members = new ArrayList<>();
    if (first.follows() != null) { // A purge has removed the entries of its first date.
      addWithCopies(tx, first, members);
      return members;
    }
    Object[] args = {first.entry().userKey(), first.key().listId()};
    where(tx, OF_USER_AND_DATE, args).stream()
        .filter(other -> other.entry().isPlainlySameDebt(first.entry(), true))
        .forEach(members::add);
    Set<EntryKey> originals = members.stream().map(Member::key).collect(toSet());
    where(tx, OF_USER_AND_DATE + " AND " + HAS_COPY, args).stream()
        .map(Member::key)
        .filter(originals::contains)
        .forEach(original -> addCopies(tx, original, members));
    return members;
  }

  private static void addWithCopies(Tx tx, Member member, List<Member> members) {
    members.add(member);
    addCopies(tx, member.key(), members);
  }

  private static void addCopies(Tx tx, EntryKey key, List<Member> members) {
    where(
            tx,
            "e.follows_list = ? AND e.follows_batch = ? AND e.follows_position = ?",
            key.listId(),
            key.batch(),
            key.position())
        .forEach(copy -> addWithCopies(tx, copy, members));
  }

  /** Follows copies back to the oldest entry that no purge has removed. */
  private static Member firstOf(Tx tx, Member member) {
    return Optional.ofNullable(member.follows())
        .flatMap(key -> find(tx, key))
        .map(earlier -> firstOf(tx, earlier))
        .orElse(member);
  }

  private static Optional<Member> find(Tx tx, EntryKey key) {
    return where(
            tx,
            "e.list_id = ? AND e.batch = ? AND e.position = ?",
            key.listId(),
            key.batch(),
            key.position())
        .stream()
        .findAny();
  }

  private static List<Member> where(Tx tx, String condition, Object... args) {
    return tx.list(
        SELECT + condition,
        row ->
            new Member(
                row.entryKey(),
                row.entry(),
                row.word("outcome", Outcome.class),
                row.flag("returned"),
                row.follows(),
                row.text("workflow_id"),
                row.timeOrNull("stored_at") != null,
                row.timeOrNull("written_at")),
        args);
  }
}
