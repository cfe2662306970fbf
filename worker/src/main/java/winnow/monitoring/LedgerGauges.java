package winnow.monitoring;

import java.time.Instant;
import java.util.List;
import winnow.events.Deliveries;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.query.Days;
import winnow.ledger.query.LedgerTotals;
import winnow.workflows.Outcome;

/** The ledger's counts. Every worker shows the same, and a restart keeps them true. */
record LedgerGauges(Gauges gauges, Ledger ledger) {
  /** Returns whether the ledger answered. While it does not, the last values stay. */
  boolean read() {
    try {
      readCounts();

      return true;
    } catch (LedgerException e) {
      return false;
    }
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
