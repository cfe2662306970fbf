package winnow.monitoring;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import winnow.entry.Money;
import winnow.events.Deliveries;
import winnow.ledger.archive.ArchiveLog;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.query.Days;
import winnow.ledger.query.LedgerTotals;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BankSums;
import winnow.workflows.ArchiveResult;
import winnow.workflows.Outcome;

/** The ledger's counts. Every worker shows the same, and a restart keeps them true. */
record LedgerGauges(Gauges gauges, Ledger ledger) {
  /** Returns whether the ledger answered. While it does not, the last values stay. */
  boolean read() {
    try {
      readCounts();
      readArchive();
      readBank();

      return true;
    } catch (LedgerException e) {
      return false;
    }
  }

  private void readBank() {
    List<BankSums.Sum> sums = ledger.read(tx -> BankSums.where(tx, "TRUE"));
    gauges.set(
        "winnow.bank.entries",
        "Collected entries that the bank has settled or returned",
        "bank",
        List.of(BankState.values()),
        BankState::word,
        state ->
            sums.stream()
                .filter(sum -> sum.bank() == state)
                .mapToLong(BankSums.Sum::entries)
                .sum());
    List<MultiGauge.Row<?>> amounts = new ArrayList<>();
    for (BankSums.Sum sum : sums) {
      if (sum.amount() != null && Money.fractionDigits(sum.currency()) != null) {
        Tags tags = Tags.of("bank", sum.bank().word(), "currency", requireNonNull(sum.currency()));
        amounts.add(MultiGauge.Row.of(tags, sum.amount()));
      }
    }
    gauges.set("winnow.bank.amount", "Their sum in major units, by currency", amounts);
    gauges.set(
        "winnow.unmatched.returns",
        "Returns that wait for `winnow match`",
        ledger.read(UnmatchedReturns::count));
    gauges.set(
        "winnow.retries.planned",
        "References whose retry is planned",
        ledger.read(RetryPlans::planned).count());
  }

  private void readArchive() {
    List<ArchiveLog.SourceState> sources = new ArchiveLog(ledger).sources();
    gauges.set(
        "winnow.archive.lag",
        "Offsets that the last pass left to be copied to the lake",
        "topic",
        sources.stream().filter(source -> ArchiveResult.Source.isTopic(source.name())).toList(),
        ArchiveLog.SourceState::name,
        ArchiveLog.SourceState::lag);
    gauges.set(
        "winnow.archive.last.success.timestamp.seconds",
        "When a pass over the lake last had no failure for this source, or first tried it",
        "source",
        sources,
        ArchiveLog.SourceState::name,
        source -> source.goodAt().getEpochSecond());
  }

  private void readCounts() {
    LedgerTotals totals = LedgerTotals.of(ledger);
    gauges.set(
        "winnow.entries",
        "Entries of all lists, by outcome",
        "outcome",
        List.of(Outcome.values()),
        Outcome::word,
        totals.entries()::count);
    gauges.set(
        "winnow.oldest.open.entry.age.seconds",
        "How long the oldest open entry has been in the ledger",
        totals.oldestOpen().toSeconds());
    List<Deliveries.Backlog> backlogs = new Deliveries(ledger).backlogs();
    gauges.set(
        "winnow.events.undelivered",
        "Events that a target has not taken",
        backlogs.stream().mapToLong(Deliveries.Backlog::events).sum());
    gauges.set(
        "winnow.oldest.undelivered.event.age.seconds",
        "How long the oldest of those events has waited",
        backlogs.stream().mapToLong(backlog -> backlog.oldest().toSeconds()).max().orElse(0));
    gauges.set(
        "winnow.last.daily.finished.timestamp.seconds",
        "When the newest finished daily list finished, or 0",
        new Days(ledger).lastDailyFinish().map(Instant::getEpochSecond).orElse(0L));
  }
}
