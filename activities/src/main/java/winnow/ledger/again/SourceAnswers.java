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

  private record Asked(
      String reference, long about, LocalDate due, boolean returned, long digest) {}

  private record Listed(Entry entry, @Nullable String problem) {}

  /** Which kinds of debt the source has listed again. */
  private final Set<Boolean> confirmedReturned = new HashSet<>();

  private final Tx scratch;
  private final DatedSource source;
  private final LocalDate today;
  private final SortedSet<LocalDate> dates = new TreeSet<>();
  private final Set<LocalDate> read = new HashSet<>();
  private final Set<LocalDate> readWhole = new HashSet<>();

  /** Spares the database most of the entries that nobody asked about. */
  private final BloomFilter<CharSequence> mayBeAsked =
      BloomFilter.create(Funnels.stringFunnel(UTF_8), 1_000_000, 0.1);

  private @Nullable String problem;

  SourceAnswers(Tx scratch, DatedSource source, LocalDate today) {
    this.scratch = scratch;
    this.source = source;
    this.today = today;
    scratch.update(
        "CREATE TABLE asked (reference PRIMARY KEY, about, due, returned, digest) WITHOUT ROWID");
    scratch.update(
        "CREATE TABLE listed (due, position, user_key, user_id, reference, fields, amount, currency, problem)");
  }

  /** For a debt that a daily list brought. */
  void want(Debt debt) {
    Debt.Daily listing = requireNonNull(debt.daily());
    Details details = requireNonNull(debt.details());
    scratch.update(
        "INSERT OR IGNORE INTO asked VALUES (?, ?, ?, ?, ?)",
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
    scratch.update("CREATE INDEX by_reference ON listed (reference, due)");
  }

  private void keep(LocalDate due, JsonNode element) {
    JsonNode given = element.path("reference");
    String reference =
        given.isTextual() || given.isIntegralNumber() ? References.keyOf(given.asText()) : null;
    if (reference != null && mayBeAsked.mightContain(reference)) {
      EntryRules.Checked checked = source.rules().check(0, element);
      Entry entry = checked.entry();
      scratch.update(
          "INSERT INTO listed VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?)",
          due,
          entry.userKey(),
          entry.userJson(),
          reference,
          entry.fields(),
          entry.amount().storedAmount(),
          entry.amount().currency(),
          checked.problem());
    }
  }

  /** Why some debts have no answer, if that is so. */
  @Nullable String problem() {
    return problem;
  }

  /** Empty if the source was not asked about it, or its list could not be read. */
  Optional<SourceAnswer> about(String reference) {
    return scratch
        .find("SELECT * FROM asked WHERE reference = ?", SourceAnswers::asked, reference)
        .flatMap(this::answer);
  }

  private static Asked asked(Row row) throws SQLException {
    return new Asked(
        row.text("reference"),
        row.number("about"),
        row.date("due"),
        row.flag("returned"),
        row.number("digest"));
  }

  private Optional<SourceAnswer> answer(Asked asked) {
    List<Listed> found =
        scratch.list(
            "SELECT * FROM listed WHERE reference = ? AND due = ? ORDER BY rowid LIMIT 100",
            row -> new Listed(row.entry(), row.textOrNull("problem")),
            asked.reference(),
            asked.due());
    if (!(found.isEmpty() ? readWhole : read).contains(asked.due())) {
      return Optional.empty();
    } else if (found.isEmpty()) {
      return Optional.of(new SourceAnswer(asked.about(), today, false, null, null));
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
            asked.about(), today, true, first, agree ? found.get(0).problem() : TWO_ENTRIES));
  }

  /**
   * Stores the answers that say something new. Those that list a debt go first, since they show
   * that the source can.
   */
  void record(Ledger ledger) {
    record(ledger, true);
    for (boolean returned : confirmedReturned) {
      if (!ledger.read(tx -> Confirmations.hasConfirmed(tx, returned))) {
        ledger.change(tx -> Confirmations.noteConfirmed(tx, returned));
      }
    }
    record(ledger, false);
  }

  private void record(Ledger ledger, boolean listed) {
    Map<String, SourceAnswer> some = new HashMap<>();
    Runnable store =
        () -> {
          ledger.changeThenSleep(tx -> Confirmations.record(tx, some));
          some.clear();
        };
    scratch.forEach(
        "SELECT * FROM asked a WHERE ? = EXISTS (SELECT 1 FROM listed l WHERE l.reference = a.reference AND l.due = a.due)",
        SourceAnswers::asked,
        asked ->
            answer(asked)
                .ifPresent(
                    answer -> {
                      Entry entry = answer.entry();
                      if (entry != null) {
                        confirmedReturned.add(asked.returned());
                      }
                      if (entry == null
                          || new Details(entry, answer.problem(), false).digest()
                              != asked.digest()) {
                        some.put(asked.reference(), answer);
                      }
                      if (some.size() == Debts.AT_ONCE) {
                        store.run();
                      }
                    }),
        listed);
    if (!some.isEmpty()) {
      store.run();
    }
  }
}
