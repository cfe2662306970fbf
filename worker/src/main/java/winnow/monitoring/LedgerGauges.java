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
import java.util.function.Function;
import java.util.function.ToLongFunction;
import winnow.ledger.Brake;
import winnow.ledger.Days;
import winnow.ledger.Deliveries;
import winnow.ledger.Gauges;
import winnow.ledger.Ledger;
import winnow.ledger.LedgerException;
import winnow.ledger.Overview;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.Step;

/**
 * The gauges that come from the ledger. Every worker shows the same, and a restart keeps them true.
 */
final class LedgerGauges {
  private static final int RECENT_DAYS = 7;

  private final MeterRegistry metrics;
  private final Ledger ledger;
  private final Map<String, MultiGauge> gauges = new HashMap<>();

  LedgerGauges(MeterRegistry metrics, Ledger ledger) {
    this.metrics = metrics;
    this.ledger = ledger;
  }

  /** While the ledger is down the others keep their last values. */
  synchronized void refresh() {
    boolean up = true;
    try {
      read();
    } catch (LedgerException e) {
      up = false;
    }
    set("winnow.ledger.up", "1 if the ledger answered this scrape", flag(up));
  }

  private void read() {
    Gauges totals = Gauges.of(ledger);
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
        new Overview(ledger)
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
    set(
        "winnow.events.undelivered",
        "Events that a target has not taken",
        new Deliveries(ledger).backlogs().stream().mapToLong(Deliveries.Backlog::events).sum());
    Days days = new Days(ledger);
    set(
        "winnow.last.daily.finished.timestamp.seconds",
        "When the newest finished daily list finished, or 0",
        days.lastDailyFinish().map(Instant::getEpochSecond).orElse(0L));
    set(
        "winnow.scheduled.list.missing",
        "1 if the last scheduled date has no list",
        flag(days.missed().isPresent()));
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
    gauge(name, help).register(List.of(MultiGauge.Row.of(Tags.empty(), () -> value)), true);
  }

  private <T> void set(
      String name,
      String help,
      String label,
      List<T> items,
      Function<T, String> tag,
      ToLongFunction<T> value) {
    gauge(name, help)
        .register(
            items.stream()
                .<MultiGauge.Row<?>>map(
                    item ->
                        MultiGauge.Row.of(
                            Tags.of(label, tag.apply(item)), () -> value.applyAsLong(item)))
                .toList(),
            true);
  }

  private MultiGauge gauge(String name, String help) {
    return gauges.computeIfAbsent(
        name, unused -> MultiGauge.builder(name).description(help).register(metrics));
  }
}
