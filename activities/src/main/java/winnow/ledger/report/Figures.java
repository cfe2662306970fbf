package winnow.ledger.report;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import winnow.entry.Entry;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankSums;
import winnow.ledger.store.BatchAmounts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.EntryOutcome;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;

/**
 * The counts and sums of some entries. They come from what each batch keeps, so they outlive a
 * purge.
 *
 * @param totals under the day that the entries were selected by
 */
public record Figures(Totals totals, Amounts amounts, List<BankTotals> bank) {
  private static final String ONE_BATCH = "list_id = ? AND number = ?";

  /** A batch with a charge in the range, and the first and last days of all its charges. */
  private record ChargedBatch(
      long list, int number, LocalDate first, LocalDate last, boolean purged) {}

  public LocalDate date() {
    return totals.collectionDate();
  }

  /** Adds up the parts under one date. */
  public static Figures total(LocalDate date, List<Figures> parts) {
    return new Figures(
        parts.stream().map(Figures::totals).reduce(collected(date, 0), Totals::plus),
        Amounts.total(parts.stream().map(Figures::amounts).toList()),
        BankTotals.total(parts.stream().flatMap(part -> part.bank.stream())));
  }

  /** One for each selected day that has a list or a charge, oldest first. */
  static List<Figures> byDay(Tx tx, Selection selection) {
    if (selection.by() == Selection.By.CHARGED_ON) {
      return byDayOfCharge(tx, selection);
    }
    String days =
        "SELECT collection_date FROM day WHERE collection_date BETWEEN ? AND ? ORDER BY 1";
    return tx.list(days, row -> row.date("collection_date"), selection.args()).stream()
        .map(date -> where(tx, date, "collection_date = ?", date))
        .toList();
  }

  private static Figures where(Tx tx, LocalDate date, String batches, Object... args) {
    Figures others = stored(tx, date, batches + " AND kind <> 'retry'", args);
    Figures retries = stored(tx, date, batches + " AND kind = 'retry'", args).asRetries();
    return total(date, List.of(others, retries));
  }

  private static Figures stored(Tx tx, LocalDate date, String batches, Object... args) {
    Totals totals = WorkflowResults.counts(tx, date, batches, args);
    Amounts amounts = BatchAmounts.where(tx, batches, args);
    return new Figures(
        totals,
        amounts,
        BankTotals.of(totals.collected(), amounts, BankSums.where(tx, batches, args)));
  }

  private Figures asRetries() {
    return new Figures(totals, amounts, bank.stream().map(BankTotals::asRetries).toList());
  }

  /**
   * Nearly every batch is charged on one day. One that was not, and is purged, counts on its last.
   */
  private static List<Figures> byDayOfCharge(Tx tx, Selection selection) {
    Map<LocalDate, Figures> days = new TreeMap<>();
    Consumer<Figures> add =
        part -> {
          if (selection.contains(part.date()) && part.totals.collected() > 0) {
            days.merge(part.date(), part, (sum, more) -> total(sum.date(), List.of(sum, more)));
          }
        };
    String charges =
        "(charged_on) FROM attempt a WHERE a.list_id = batch_now.list_id AND a.batch = batch_now.number)";
    tx.forEach(
        "SELECT list_id, number, (SELECT MIN"
            + charges
            + " AS first_day, (SELECT MAX"
            + charges
            + " AS last_day,"
            + " (SELECT purged_at FROM list WHERE id = list_id) AS purged_at FROM batch_now WHERE "
            + selection.batches(),
        row ->
            new ChargedBatch(
                row.number("list_id"),
                row.integer("number"),
                row.date("first_day"),
                row.date("last_day"),
                row.timeOrNull("purged_at") != null),
        batch -> forEachCharge(tx, batch, add),
        selection.args());
    return List.copyOf(days.values());
  }

  private static void forEachCharge(Tx tx, ChargedBatch batch, Consumer<Figures> action) {
    if (batch.purged() || batch.first().equals(batch.last())) {
      action.accept(
          where(tx, batch.last(), ONE_BATCH, batch.list(), batch.number()).onlyCollected());
      return;
    }
    BatchRow row = BatchRow.get(tx, batch.list(), batch.number());
    EntryOutcome.forEachOf(
        tx,
        row,
        entry -> {
          if (entry.chargedOn() != null) {
            Figures charge = ofCharge(entry, entry.chargedOn());
            action.accept(row.kind() == ListKind.RETRY ? charge.asRetries() : charge);
          }
        });
  }

  private Figures onlyCollected() {
    List<Amounts.Sum> sums =
        amounts.sums().stream().filter(sum -> sum.outcome() == Outcome.COLLECTED).toList();
    long unsummed = totals.collected() - sums.stream().mapToLong(Amounts.Sum::entries).sum();
    return new Figures(collected(date(), totals.collected()), new Amounts(sums, 0, unsummed), bank);
  }

  private static Figures ofCharge(EntryOutcome charged, LocalDate day) {
    Entry entry = charged.entry();
    Amounts amounts = entry.amount().times(1, Outcome.COLLECTED);
    BigDecimal amount = entry.money().map(Money::amount).orElse(null);
    List<BankSums.Sum> bank =
        charged.bank() == null
            ? List.of()
            : List.of(new BankSums.Sum(entry.amount().currency(), charged.bank(), 1, amount));
    return new Figures(collected(day, 1), amounts, BankTotals.of(1, amounts, bank)).onlyCollected();
  }

  private static Totals collected(LocalDate date, long entries) {
    return new Totals(date, entries, entries, 0, 0, 0, 0, 0, 0, List.of());
  }

  /**
   * For people. The ledger counts a call in flight as in doubt, so that a crash needs no recovery.
   * Here its entries are pending until its time is up.
   */
  Figures withCallsInFlightPending(Tx tx) {
    if (totals.inDoubt() == 0) {
      return this;
    }
    String inFlight =
        "attempt_id IN (SELECT id FROM attempt WHERE state = 'calling' AND deadline >= ?)";
    Object[] args = {date(), tx.now().minus(AttemptRow.GRACE)};
    long calling =
        tx.count(
            "SELECT SUM(in_doubt) FROM batch_now WHERE collection_date = ? AND " + inFlight, args);
    return new Figures(
        new Totals(
            date(),
            totals.total(),
            totals.collected(),
            totals.rejected(),
            totals.invalid(),
            totals.skipped(),
            totals.cancelled(),
            totals.pending() + calling,
            totals.inDoubt() - calling,
            List.of()),
        BatchAmounts.where(tx, "collection_date = ? AND " + inFlight, args)
            .relabel(Outcome.IN_DOUBT, Outcome.PENDING)
            .plus(
                BatchAmounts.where(
                    tx,
                    "collection_date = ? AND (attempt_id IS NULL OR NOT " + inFlight + ")",
                    args)),
        bank);
  }
}
