package winnow.monitoring;

import static winnow.monitoring.Gauges.flag;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import winnow.entry.Money;
import winnow.ledger.query.Days;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;

/** The gauges that come from the list of problems. For one thread at a time. */
final class HealthGauges {
  private final Gauges gauges;
  private final Map<ProblemKind, Long> counts = new EnumMap<>(ProblemKind.class);

  HealthGauges(Gauges gauges) {
    this.gauges = gauges;
  }

  void show(HealthReport report) {
    for (ProblemKind kind : ProblemKind.values()) {
      // An outage hides problems. It must not look as if it had ended them.
      if (report.covers(kind) || !report.of(kind).isEmpty()) {
        counts.put(kind, Problem.count(report.of(kind)));
      }
    }
    gauges.set(
        "winnow.problems",
        "What needs a person, as `winnow status` lists it",
        "kind",
        List.of(ProblemKind.values()),
        ProblemKind::word,
        this::count);
    gauges.set(
        "winnow.batches.needing.attention",
        "Batches that wait for a person",
        "cause",
        List.of(ProblemKind.IN_DOUBT, ProblemKind.REFUSED, ProblemKind.CONTRADICTED),
        ProblemKind::word,
        this::count);
    gauges.set("winnow.brake", "1 while the brake is on", count(ProblemKind.BRAKE));
    gauges.set(
        "winnow.scheduled.list.missing",
        "1 if a scheduled date has no list",
        flag(count(ProblemKind.MISSING_LIST) > 0));
    if (report.coverage() != HealthReport.Coverage.NOTHING) {
      showDays(report.days());
      showAmounts(report.days());
    }
  }

  private long count(ProblemKind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  private void showAmounts(List<Days.Day> days) {
    List<MultiGauge.Row<?>> sums = new ArrayList<>();
    List<MultiGauge.Row<?>> returned = new ArrayList<>();
    for (Days.Day day : days) {
      for (Amounts.Sum sum : day.amounts().sums()) {
        // Only ISO codes, or a label would be any text that an entry gives.
        if (sum.currency() != null && Money.fractionDigits(sum.currency()) == null) {
          continue;
        }
        Tags tags =
            Tags.of(
                "date",
                day.date().toString(),
                "currency",
                Objects.toString(sum.currency(), "none"));
        sums.add(MultiGauge.Row.of(tags.and("outcome", sum.outcome().word()), sum.value()));
        if (sum.outcome() == Outcome.COLLECTED) {
          String currency = Objects.toString(sum.currency(), "");
          returned.add(
              MultiGauge.Row.of(
                  tags, day.returns().sums().getOrDefault(currency, BigDecimal.ZERO)));
        }
      }
    }
    gauges.set("winnow.day.amount", "The date's sums of money, in major units", sums);
    gauges.set(
        "winnow.day.returned.amount",
        "How much of its collected sum the bank has returned",
        returned);
  }

  private void showDays(List<Days.Day> days) {
    byDate(
        "winnow.day.complete",
        "1 if the date's daily list was fetched, and nothing is open or unacknowledged",
        days,
        day -> flag(day.complete()));
    byDate(
        "winnow.day.on.time",
        "1 if the date was complete by the end of its hours",
        days,
        day -> flag(day.onTime()));
    byDate(
        "winnow.day.overdue",
        "1 if the date's hours are over and an entry is open",
        days,
        day -> flag(day.overdue()));
    byDate(
        "winnow.day.unusual.lists",
        "Daily lists that are empty or far from their recent size",
        days,
        day -> day.remarks().size());
  }

  private void byDate(
      String name, String help, List<Days.Day> days, ToLongFunction<Days.Day> value) {
    gauges.set(name, help, "date", days, day -> day.date().toString(), value);
  }
}
