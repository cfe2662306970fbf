package winnow.operations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.store.Act;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;

/** Records that a person has seen a date's problems. */
public record Acknowledging(Config config, Ledger ledger) {
  /** Says what was acknowledged. */
  public String ack(LocalDate date, Act act) {

    Health health = new Health(config, ledger);
    HealthReport before = health.checkLedger();
    LocalDate meant = meantBy(date, before);
    new Acks(ledger).record(meant, act);
    Set<ProblemKind> left = kindsOn(meant, health.checkLedger().problems());
    Set<ProblemKind> ended = kindsOn(meant, before.problems());
    ended.removeAll(left);
    boolean wasCancelled =
        before.days().stream().anyMatch(day -> day.date().equals(meant) && day.cancelled());
    String seen = "Recorded that " + act.by() + " has seen ";
    String remain =
        left.isEmpty() ? "" : " These need more than an ack, and remain: " + words(left) + ".";
    if (!ended.isEmpty()) {
      return seen + "these problems of " + date + ": " + words(ended) + "." + remain;
    } else if (wasCancelled) {
      return seen + "that the entries of " + date + " were cancelled." + remain;
    }
    return "Recorded, but "
        + date
        + " had no problem that an ack ends. `winnow status` gives the date of each."
        + remain;
  }

  /** The end of the holiday files is a problem of today too, if today has no other. */
  private LocalDate meantBy(LocalDate date, HealthReport report) {
    return date.equals(config.today()) && kindsOn(date, report.problems()).isEmpty()
        ? report.of(ProblemKind.CALENDAR).stream()
            .map(problem -> requireNonNull(problem.date()))
            .findAny()
            .orElse(date)
        : date;
  }

  private static Set<ProblemKind> kindsOn(LocalDate date, List<Problem> problems) {
    return problems.stream()
        .filter(problem -> date.equals(problem.date()))
        .map(Problem::kind)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String words(Set<ProblemKind> kinds) {
    return kinds.stream().map(ProblemKind::word).collect(joining(", "));
  }
}
