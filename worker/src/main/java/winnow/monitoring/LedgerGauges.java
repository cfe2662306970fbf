package winnow.monitoring;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import winnow.events.Deliveries;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.query.Days;
import winnow.ledger.query.LedgerTotals;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.store.Brake;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.activity.Step;

/**
 * The gauges that come from the ledger. Every worker shows the same, and a restart keeps them true.
 */
final class LedgerGauges {
  private static final int RECENT_DAYS = 7;

  /** Well inside Prometheus's 10 s, so that a dead ledger does not look like a dead worker. */
  private static final long PATIENCE_SECONDS = 4;

  private final MeterRegistry metrics;
  private final Ledger ledger;
  private final Executor threads;
  private final Map<String, MultiGauge> gauges = new HashMap<>();

  /** What has been read waits here, since a scrape must not see a gauge being replaced. */
  private final Queue<Runnable> updates = new ConcurrentLinkedQueue<>();

  private CompletableFuture<Boolean> reading = CompletableFuture.completedFuture(true);

  LedgerGauges(MeterRegistry metrics, Ledger ledger, Executor threads) {
    this.metrics = metrics;
    this.ledger = ledger;
    this.threads = threads;
  }

  /** For one scrape at a time. While the ledger is down its gauges keep their last values. */
  void refresh(BooleanSupplier ready) {
    if (reading.isDone()) {
      reading = CompletableFuture.supplyAsync(this::tryRead, threads);
    }
    boolean up = reading.copy().completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    set("winnow.ledger.up", "1 if the ledger answered this scrape", flag(up));
    set("winnow.ready", "1 if this worker can work", flag(up && ready.getAsBoolean()));
    Stream.generate(updates::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
  }

  private boolean tryRead() {
    try {
      read();
      return true;
    } catch (LedgerException e) {
      return false;
    }
  }

  private void read() {
    LedgerTotals totals = LedgerTotals.of(ledger);
    set(
        "winnow.entries",
        "Entries of all lists, by outcome",
        "outcome",
        List.of(Outcome.values()),
        Outcome::word,
        totals.entries()::count);
    set(
        "winnow.oldest.open.entry.age.seconds",
        "How long the oldest open entry has been in the ledger",
        totals.oldestOpen().toSeconds());
    Map<Cause, Long> parked =
        new OpenBatches(ledger)
            .open().stream()
                .flatMap(batch -> batch.parked().stream())
                .collect(groupingBy(Step.Parked::cause, counting()));
    set(
        "winnow.batches.needing.attention",
        "Batches that wait for a person",
        "cause",
        List.of(Cause.IN_DOUBT, Cause.REFUSED, Cause.CONTRADICTED),
        Cause::word,
        cause -> parked.getOrDefault(cause, 0L));
    set("winnow.brake", "1 while the brake is on", flag(new Brake(ledger).reason().isPresent()));
    List<Deliveries.Backlog> backlogs = new Deliveries(ledger).backlogs();
    set(
        "winnow.events.undelivered",
        "Events that a target has not taken",
        backlogs.stream().mapToLong(Deliveries.Backlog::events).sum());
    set(
        "winnow.oldest.undelivered.event.age.seconds",
        "How long the oldest of those events has waited",
        backlogs.stream().mapToLong(backlog -> backlog.oldest().toSeconds()).max().orElse(0));
    Days days = new Days(ledger);
    set(
        "winnow.last.daily.finished.timestamp.seconds",
        "When the newest finished daily list finished, or 0",
        days.lastDailyFinish().map(Instant::getEpochSecond).orElse(0L));
    set(
        "winnow.scheduled.list.missing",
        "1 if the last scheduled date has no list",
        flag(new ScheduledRuns(ledger).missed().isPresent()));
    List<Days.Day> recent = days.recent(RECENT_DAYS);
    Function<Days.Day, String> date = day -> day.date().toString();
    set(
        "winnow.day.complete",
        "1 if the date's daily list was fetched and no entry is open",
        "date",
        recent,
        date,
        day -> flag(day.complete()));
    set(
        "winnow.day.on.time",
        "1 if the date was complete by the end of its hours",
        "date",
        recent,
        date,
        day -> flag(day.onTime()));
    set(
        "winnow.day.overdue",
        "1 if the date's hours are over and an entry is open",
        "date",
        recent,
        date,
        day -> flag(day.overdue()));
    set(
        "winnow.day.unusual.lists",
        "Daily lists that are empty or far from their recent size",
        "date",
        recent,
        date,
        day -> day.remarks().size());
  }

  private static long flag(boolean on) {
    return on ? 1 : 0;
  }

  private void set(String name, String help, long value) {
    replace(name, help, List.of(MultiGauge.Row.of(Tags.empty(), value)));
  }

  private <T> void set(
      String name,
      String help,
      String label,
      List<T> items,
      Function<T, String> tag,
      ToLongFunction<T> value) {
    replace(
        name,
        help,
        items.stream()
            .<MultiGauge.Row<?>>map(
                item -> MultiGauge.Row.of(Tags.of(label, tag.apply(item)), value.applyAsLong(item)))
            .toList());
  }

  private void replace(String name, String help, List<MultiGauge.Row<?>> rows) {
    updates.add(
        () ->
            gauges
                .computeIfAbsent(
                    name, unused -> MultiGauge.builder(name).description(help).register(metrics))
                .register(rows, true));
  }
}
