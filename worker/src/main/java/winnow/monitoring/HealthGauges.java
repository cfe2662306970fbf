package winnow.monitoring;

import static winnow.monitoring.Gauges.flag;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import winnow.ledger.query.Days;
import winnow.operations.health.HealthReport;
import winnow.operations.health.ProblemKind;

/** The gauges that come from the list of problems. For one thread at a time. */
final class HealthGauges {
  private final Gauges gauges;
  private final Map<ProblemKind, Integer> counts = new EnumMap<>(ProblemKind.class);

  HealthGauges(Gauges gauges) {
    this.gauges = gauges;
  }

  void show(HealthReport report) {
    for (ProblemKind kind : ProblemKind.values()) {
      // An outage hides problems. It must not look as if it had ended them.
      if (report.covers(kind) || !report.of(kind).isEmpty()) {
        counts.put(kind, report.of(kind).size());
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
    }
  }

  private long count(ProblemKind kind) {
    return counts.getOrDefault(kind, 0);
  }

  private void showDays(List<Days.Day> days) {
    byDate(
        "winnow.day.complete",
        "1 if the date's daily list was fetched, and nothing is open or left unseen",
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
