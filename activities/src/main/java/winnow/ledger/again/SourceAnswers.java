package winnow.ledger.again;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.entry.References;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Confirmations;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Details;
import winnow.ledger.debt.SourceAnswer;
import winnow.source.SourceException;

/**
 * Asks the source about debts: once for each due date, keeping only their entries. The debts and
 * the answers are in a temporary database, since there can be a million.
 */
final class SourceAnswers {
  private static final String TWO_ENTRIES =
      "the source lists the reference twice, with another user, amount or currency";

  private record Asked(String reference, long about, LocalDate due) {}

  private record Listed(Entry entry, @Nullable String problem) {}

  private final Tx scratch;
  private final DatedSource source;
  private final LocalDate today;
  private final SortedSet<LocalDate> dates = new TreeSet<>();
  private final Set<LocalDate> read = new HashSet<>();
  private final Set<LocalDate> readWhole = new HashSet<>();

  /** Spares the database most of the entries that nobody asked about. */
  private final BloomFilter<CharSequence> mayBeAsked =
      BloomFilter.create(Funnels.stringFunnel(UTF_8), 1_000_000, 0.1);

  private final Inserts asked;
  private final Inserts listed;
  private @Nullable String problem;

  SourceAnswers(Tx scratch, DatedSource source, LocalDate today) {
    this.scratch = scratch;
    this.source = source;
    this.today = today;
    scratch.update(
        "CREATE TABLE asked (reference PRIMARY KEY, about, due, returned, digest, same) WITHOUT ROWID");
    scratch.update(
        "CREATE TABLE listed (due, position, user_key, user_id, reference, fields, amount, currency, problem, digest)");
    asked = new Inserts(scratch, "INSERT OR IGNORE INTO asked VALUES (?, ?, ?, ?, ?, FALSE)");
    listed = new Inserts(scratch, "INSERT INTO listed VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?)");
  }

  /** For a debt that a daily list brought. */
  void want(Debt debt) {
    Debt.Daily listing = requireNonNull(debt.daily());
    Details details = requireNonNull(debt.details());
    asked.add(
        debt.reference(),
        listing.listId(),
        listing.dueDate(),
        debt.wasEverReturned(),
        details.canBeSent() ? details.digest() : 0);
    mayBeAsked.put(requireNonNull(debt.reference()));
    dates.add(listing.dueDate());
  }

  /** A date whose list cannot be fetched gives no answers, and the others go on. */
  void ask() {
    for (LocalDate due : dates) {
      try {
        Feed list = source.due().apply(due);
        list.forEach(element -> keep(due, element));
        read.add(due);
        list.whyIncomplete().ifPresentOrElse(why -> problem = why, () -> readWhole.add(due));
      } catch (SourceException | RefusedListException e) {
        problem = String.valueOf(e.getMessage());
      }
    }
    asked.flush();
    listed.flush();
    scratch.update("CREATE INDEX by_reference ON listed (reference, due, digest)");
    scratch.each(
        "UPDATE asked SET same = COALESCE((SELECT MIN(l.digest = asked.digest) FROM listed l WHERE l.reference = asked.reference AND l.due = asked.due), FALSE) WHERE due = ?",
        read,
        due -> Tx.args(due));
  }

  private void keep(LocalDate due, JsonNode element) {
    JsonNode given = element.path("reference");
    String reference =
        given.isTextual() || given.isIntegralNumber() ? References.keyOf(given.asText()) : null;
    if (reference != null && mayBeAsked.mightContain(reference)) {
      EntryRules.Checked checked = source.rules().check(0, element);
      Entry entry = checked.entry();
      listed.add(
          due,
          entry.userKey(),
          entry.userJson(),
          reference,
          entry.fields(),
          entry.amount().storedAmount(),
          entry.amount().currency(),
          checked.problem(),
          new Details(entry, checked.problem(), false).digest());
    }
  }

  /** Why some debts have no answer, if that is so. */
  @Nullable String problem() {
    return problem;
  }

  /** Whether the source gave this debt just as the ledger has it. */
  boolean agrees(String reference, Debt.Daily daily) {
    return scratch.count(
            "SELECT COUNT(*) FROM asked WHERE reference = ? AND about = ? AND same",
            reference,
            daily.listId())
        > 0;
  }

  /** Empty if the source was not asked about it for this list, or that could not be read. */
  Optional<SourceAnswer> about(String reference, Debt.Daily daily) {
    return scratch
        .find(
            "SELECT * FROM asked WHERE reference = ? AND about = ?",
            SourceAnswers::asked,
            reference,
            daily.listId())
        .flatMap(this::answer);
  }

  private static Asked asked(Row row) throws SQLException {
    return new Asked(row.text("reference"), row.number("about"), row.date("due"));
  }

  private Optional<SourceAnswer> answer(Asked one) {
    List<Listed> found =
        scratch.list(
            "SELECT * FROM listed WHERE reference = ? AND due = ? ORDER BY rowid LIMIT 100",
            row -> new Listed(row.entry(), row.textOrNull("problem")),
            one.reference(),
            one.due());
    if (!(found.isEmpty() ? readWhole : read).contains(one.due())) {
      return Optional.empty();
    } else if (found.isEmpty()) {
      return Optional.of(new SourceAnswer(one.about(), today, false, null, null));
    }
    Entry first = found.get(0).entry();
    boolean agree =
        found.stream()
            .map(Listed::entry)
            .allMatch(
                other ->
                    other.userKey().equals(first.userKey())
                        && other.moneyKey().equals(first.moneyKey()));
    return Optional.of(
        new SourceAnswer(
            one.about(), today, true, first, agree ? found.get(0).problem() : TWO_ENTRIES));
  }

  /** Stores the answers that say something new. */
  void record(Ledger ledger) {
    for (boolean returned : List.of(true, false)) {
      if (!ledger.read(tx -> Confirmations.hasConfirmed(tx, returned))
          && scratch.exists(
              "SELECT 1 FROM asked JOIN listed USING (reference, due) WHERE returned = ?",
              returned)) {
        ledger.change(tx -> Confirmations.noteConfirmed(tx, returned));
      }
    }
    Map<String, SourceAnswer> some = new HashMap<>();
    Runnable store =
        () -> {
          ledger.changeThenSleep(tx -> Confirmations.record(tx, some));
          some.clear();
        };
    scratch.forEach(
        "SELECT * FROM asked WHERE NOT same",
        SourceAnswers::asked,
        one -> {
          answer(one).ifPresent(answer -> some.put(one.reference(), answer));
          if (some.size() == Debts.AT_ONCE) {
            store.run();
          }
        });
    if (!some.isEmpty()) {
      store.run();
    }
  }
}
