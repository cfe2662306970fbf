package winnow.operations.health;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.AdoptionGap;
import winnow.ledger.query.Days;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.shortfall.Acks;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems of whole dates. */
record DayChecks(Config config, Ledger ledger, List<Days.Day> days) {
  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    days.stream().filter(Days.Day::overdue).map(DayChecks::overdue).forEach(problems::add);
    new ScheduledRuns(ledger).missing().forEach(missing -> problems.add(missingList(missing)));
    AdoptionGap.of(ledger).map(DayChecks::missingCharges).ifPresent(problems::add);
    config
        .holidayFilesEnd()
        .filter(this::isWarnedOf)
        .map(DayChecks::calendarEnds)
        .ifPresent(problems::add);
    return problems;
  }

  private static Problem overdue(Days.Day day) {
    LocalDate date = day.date();
    String text =
        "The hours of %s are over, with %s still open."
            .formatted(date, Text.entries(day.totals().open()));
    Remedy see = new Remedy("See what is open", Action.leftOut(date));
    return Problem.of(ProblemKind.OVERDUE, date.toString(), text, see).onDate(date);
  }

  private static Problem missingList(ScheduledRuns.Missing missing) {
    LocalDate due = missing.due();
    return Problem.of(
            ProblemKind.MISSING_LIST,
            due.toString(),
            "The scheduled list of "
                + due
                + " is missing."
                + (missing.beforeAdoption()
                    ? " It was due to be sent before this ledger was adopted, so fetching it again could charge people twice."
                    : ""),
            missing.beforeAdoption()
                ? importFor(due.toString())
                : new Remedy("Collect it", Action.daily(due)),
            new Remedy("If nothing is owed", Action.ack(due)))
        .onDate(due);
  }

  private static Problem missingCharges(AdoptionGap gap) {
    return Problem.of(
        ProblemKind.MISSING_CHARGES,
        gap.to().toString(),
        "This ledger was adopted, and may lack charges made "
            + (gap.from() == null ? "on any day up" : "from " + gap.from())
            + " to "
            + gap.to()
            + ". Get the provider's records of those days, and import what it charged for each due date before you resume.",
        importFor(gap.to().equals(gap.from()) ? gap.to().toString() : "DATE"));
  }

  private static Remedy importFor(String date) {
    return new Remedy(
        "Record whom the provider charged",
        Action.shell("import", "--file", "FILE", "--date", date, "--note", "WHY"));
  }

  /** From a month before the last holiday, until a person acknowledges that. */
  private boolean isWarnedOf(LocalDate lastHoliday) {
    LocalDate from = lastHoliday.minusMonths(1);
    Instant warnedFrom = from.atStartOfDay(config.calendar().zone()).toInstant();
    return !config.today().isBefore(from)
        && !ledger.read(tx -> Acks.since(tx, lastHoliday, warnedFrom));
  }

  /** Holiday files end one day, and Winnow then takes every weekday for a business day. */
  private static Problem calendarEnds(LocalDate last) {
    return Problem.of(
            ProblemKind.CALENDAR,
            last.toString(),
            "The last holiday in the files of calendar.ics is "
                + last
                + ". Winnow knows of none after it, and would send on days when the bank is closed.",
            Remedy.elsewhere("Add newer files to calendar.ics, and restart the workers."),
            new Remedy("If there are no more holidays", Action.ack(last)))
        .onDate(last);
  }
}
