package winnow.ledger.query;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.entry.References;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.PurgedTries;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.EntryOutcome;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.Outcome;
import winnow.workflows.UserId;

/**
 * All that the ledger holds on one user, and nothing on any other. So it has no request or reply,
 * and no note on a whole batch.
 *
 * @param acts each hold and release
 * @param bankLines those that wait for a person, and name the user or may mean a debit of theirs
 * @param purgedBefore lists before this date may be gone
 */
public record UserRecord(
    List<Item> entries,
    List<OwnDebt> debts,
    @Nullable Hold hold,
    List<HoldAct> acts,
    List<WaitingLine> bankLines,
    @Nullable LocalDate purgedBefore) {

  /**
   * An entry, each attempt that held it, and what the bank has said of it.
   *
   * @param reason the entry's, without the ID of any other user in its batch
   */
  public record Item(
      EntryOutcome entryOutcome,
      @Nullable String reason,
      List<RecordedAttempt> attempts,
      List<BankFact> bankFacts) {}

  /**
   * That the bank settled or returned the entry's debit of one round.
   *
   * @param date the bank's own date, if it gave one
   */
  public record BankFact(
      int round,
      BankState bank,
      @Nullable String code,
      @Nullable LocalDate date,
      Instant recordedAt) {}

  /** A debt, with those of its entries that are the user's. */
  public record OwnDebt(Debt debt, DebtView view, List<Item> entries) {}

  public record Hold(String by, Instant at) {}

  public record HoldAct(String action, String by, Instant at, @Nullable String note) {}

  public static UserRecord find(Ledger ledger, UserId user) {
    return ledger.snapshot(tx -> find(tx, user.key()));
  }

  private static UserRecord find(Tx tx, String key) {
    Map<EntryKey, Item> entries = new LinkedHashMap<>();
    places(tx, key).forEach(place -> item(tx, place).ifPresent(item -> entries.put(place, item)));
    String hold = "SELECT * FROM user_hold WHERE user_key = ?";
    return new UserRecord(
        List.copyOf(entries.values()),
        debts(tx, entries),
        tx.find(hold, row -> new Hold(row.text("held_by"), row.time("held_at")), key).orElse(null),
        tx.list("SELECT * FROM act WHERE user_key = ? ORDER BY id", row -> holdAct(tx, row), key),
        WaitingLine.ofUser(tx, key),
        PurgedTries.purgedBefore(tx).orElse(null));
  }

  /**
   * For an ID that no entry has. It may still be a reference that was withdrawn, or whose entries
   * were purged.
   */
  public static UserRecord ofNobody(Ledger ledger, String reference) {
    return ledger.snapshot(
        tx -> {
          Debt debt = new Debts(tx).of(References.keyOf(reference));
          List<OwnDebt> debts =
              debt.state() == DebtState.UNKNOWN
                  ? List.of()
                  : List.of(new OwnDebt(debt, new DebtViews(tx).of(debt), List.of()));
          return new UserRecord(
              List.of(),
              debts,
              null,
              List.of(),
              List.of(),
              PurgedTries.purgedBefore(tx).orElse(null));
        });
  }

  /** The same user, with only the entries of one reference. */
  public UserRecord only(String reference) {
    return new UserRecord(
        entries.stream()
            .filter(item -> reference.equals(item.entryOutcome().entry().reference()))
            .toList(),
        debts.stream().filter(own -> reference.equals(own.debt().reference())).toList(),
        hold,
        acts,
        bankLines,
        purgedBefore);
  }

  private static List<OwnDebt> debts(Tx tx, Map<EntryKey, Item> entries) {
    DebtViews views = new DebtViews(tx);
    Map<EntryKey, OwnDebt> byFirstEntry = new LinkedHashMap<>();
    for (Debts.Found found : new Debts(tx).at(entries.keySet())) {
      Debt debt = found.debt();
      byFirstEntry
          .computeIfAbsent(
              debt.entries().get(0).key(),
              unused -> new OwnDebt(debt, views.of(debt), new ArrayList<>()))
          .entries()
          .add(entries.get(found.entry().key()));
    }
    return List.copyOf(byFirstEntry.values());
  }

  public boolean isUnknown() {
    return isOnlyInBankLines() && bankLines.isEmpty();
  }

  /** Whether the ledger has nothing of its own on this ID. */
  public boolean isOnlyInBankLines() {
    return entries.isEmpty() && hold == null && acts.isEmpty();
  }

  /**
   * One look-up for each day, since the index starts with the date. Given a join or an order as
   * well, PostgreSQL would scan a day that it has no statistics for yet.
   */
  private static List<EntryKey> places(Tx tx, String key) {
    String sql = "SELECT list_id, batch, position FROM entry WHERE collection_date || user_key = ?";
    List<EntryKey> places = new ArrayList<>();
    for (String date :
        tx.list("SELECT collection_date FROM day ORDER BY 1", row -> row.text("collection_date"))) {
      tx.list(sql, Row::entryKey, date + key).stream()
          .sorted(Comparator.comparingLong(EntryKey::listId).thenComparingInt(EntryKey::position))
          .forEach(places::add);
    }
    return places;
  }

  /** Empty for a list that is still being written. */
  private static Optional<Item> item(Tx tx, EntryKey place) {
    return BatchRow.where(tx, "list_id = ? AND number = ?", place.listId(), place.batch()).stream()
        .findAny()
        .flatMap(batch -> EntryOutcome.find(tx, batch, place.position()))
        .map(entryOutcome -> item(tx, place.listId(), entryOutcome));
  }

  private static Item item(Tx tx, long list, EntryOutcome entryOutcome) {
    String reason = entryOutcome.reason();
    // Only the provider's reasons can name another user.
    if (reason != null && entryOutcome.outcome() == Outcome.REJECTED) {
      String own = entryOutcome.entry().userKey();
      String inBatch =
          "SELECT COUNT(*) FROM entry WHERE list_id = ? AND batch = ? AND user_key = ?";
      reason =
          IdRedactor.blank(
              reason,
              word -> !word.equals(own) && tx.count(inBatch, list, entryOutcome.batch(), word) > 0);
    }
    int lastRound =
        Optional.ofNullable(entryOutcome.attempt())
            .flatMap(id -> AttemptRow.find(tx, id))
            .map(AttemptRow::round)
            .orElse(0);
    return new Item(
        entryOutcome,
        reason,
        RecordedAttempt.of(tx, list, entryOutcome.batch(), lastRound),
        tx.list(
            "SELECT round, state, NULLIF(code, '') AS code, bank_date, recorded_at FROM bank_fact WHERE list_id = ? AND batch = ? AND position = ? ORDER BY recorded_at, state DESC",
            row ->
                new BankFact(
                    row.integer("round"),
                    row.word("state", BankState.class),
                    row.textOrNull("code"),
                    row.dateOrNull("bank_date"),
                    row.time("recorded_at")),
            list,
            entryOutcome.batch(),
            entryOutcome.entry().position()));
  }

  private static HoldAct holdAct(Tx tx, Row row) throws SQLException {
    RecordedAct act = RecordedAct.of(row);
    Predicate<String> isOtherUser =
        word -> !word.equals(act.userKey()) && !places(tx, word).isEmpty();
    String note = act.note() == null ? null : IdRedactor.blank(act.note(), isOtherUser);
    return new HoldAct(act.action(), act.by(), act.at(), note);
  }
}
