package winnow.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.entry.Entry;
import winnow.entry.Money;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.report.BankTotals;
import winnow.ledger.report.DebtEntry;
import winnow.ledger.report.DebtState;
import winnow.ledger.report.RecordedList;
import winnow.ledger.report.ReportSnapshot;
import winnow.operations.health.Problem;
import winnow.workflows.format.Text;

/** The report for a terminal. */
public final class TextReport {
  private static final int MOST_DEBTS_OF_A_GROUP = 20;

  private final Overview report;
  private final Consumer<String> say;

  private TextReport(Overview report, Consumer<String> say) {
    this.report = report;
    this.say = say;
  }

  /** {@code say} takes one line, and must keep what it quotes from driving the terminal. */
  public static void write(ReportSnapshot snapshot, List<Problem> problems, Consumer<String> say) {
    new TextReport(Overview.of(snapshot, problems, MOST_DEBTS_OF_A_GROUP), say).write();
  }

  private void write() {
    say.accept(
        report.subject()
            + ", "
            + report.dates()
            + ". As of "
            + report.calendar().show(report.takenAt())
            + ".");
    section(
        say,
        report.headline() + ".",
        Stream.concat(
            report.problems().stream().flatMap(TextReport::problems),
            Stream.of(report.headlineNote())));
    if (report.days().isEmpty()) {
      say.accept("");
      say.accept(report.nothing());
    } else {
      section(say, "Money:", Stream.concat(money(), report.gapsInSums().stream()));
      debts("May have been charged", DebtState.IN_DOUBT::equals);
      owed();
      debts("On its way", DebtState.ON_ITS_WAY::equals);
      section(say, "Entries by day:", days());
    }
    section(
        say,
        "Lists:",
        Stream.concat(
            report.lists().shown().stream().flatMap(TextReport::list),
            more(report.lists(), "json")));
    section(
        say,
        "Decisions:",
        Stream.concat(report.acts().shown().stream().map(this::act), more(report.acts(), "json")));
  }

  private static Stream<String> problems(Excerpt<Problem> ofKind) {
    List<String> lines = new ArrayList<>();
    for (Problem problem : ofKind.shown()) {
      lines.add(problem.text());
      Wording.nextSteps(problem).forEach(step -> lines.add("    " + step));
    }
    if (ofKind.more() > 0) {
      lines.add(Wording.moreProblems(ofKind));
    }
    return lines.stream();
  }

  private Stream<String> money() {
    return report.figures().bank().isEmpty()
        ? Stream.of("Nothing was collected.")
        : report.figures().bank().stream()
            .flatMap(
                totals ->
                    Stream.of(
                        Stream.of(
                            sum(totals, "Collected", totals.collected()),
                            sum(totals, "  settled", totals.settled()),
                            sum(totals, "  returned", totals.returned())
                                + "  return rate "
                                + totals.returnRate()
                                + "%",
                            sum(totals, "  unconfirmed", totals.unconfirmed())),
                        Stream.of(totals.recovered())
                            .filter(part -> part.entries() > 0)
                            .map(part -> sum(totals, "Recovered by retries", part))))
            .flatMap(lines -> lines);
  }

  private static String sum(BankTotals totals, String label, BankTotals.Part part) {
    String entries = Text.entries(part.entries());
    return totals.hasAmounts()
        ? String.format(
            Locale.ROOT,
            "%-20s  %20s  %16s",
            label,
            Text.money(totals.currency(), part.amount()),
            entries)
        : String.format(Locale.ROOT, "%-20s  %20s  %16s", label, "(no amount)", entries);
  }

  private void owed() {
    List<DebtGroup> groups = report.debtsThatAre(DebtState::isOwed);
    section(
        say,
        "Still owed: " + report.total(DebtState::isOwed).summary(),
        Stream.concat(
            groups.stream()
                .flatMap(
                    group ->
                        Stream.concat(
                            Stream.of(
                                group.title()
                                    + ": "
                                    + report.total(group.state()::equals).summary()
                                    + Wording.retries(group)),
                            group(group).map(line -> "  " + line))),
            report.gapsInDebts().stream()));
  }

  private void debts(String title, Predicate<DebtState> wanted) {
    section(
        say,
        title + ": " + report.total(wanted).summary(),
        report.debtsThatAre(wanted).stream().flatMap(TextReport::group));
  }

  /** The reasons are added up where the debts that are named do not show them all. */
  private static Stream<String> group(DebtGroup group) {
    List<String> lines = new ArrayList<>();
    boolean named = group.state() != DebtState.ON_ITS_WAY;
    if (!named || group.debts().more() > 0) {
      group
          .reasons()
          .forEach(
              reason ->
                  lines.add(
                      new Overview.DebtTotal(reason.debts(), reason.amounts()).summary()
                          + ": "
                          + reason.text()));
    }
    if (named) {
      group.debts().shown().forEach(debt -> lines.add(debt(debt)));
      more(group.debts(), "csv").forEach(lines::add);
    }
    return lines.stream();
  }

  private static String debt(DebtEntry debt) {
    Entry entry = debt.entry();
    return Stream.of(
            "user " + entry.userId(),
            entry.reference(),
            entry.money().map(Money::toString).orElse(null),
            "due " + debt.dueDate(),
            debt.state() == DebtState.IN_DOUBT ? "in " + debt.workflowId() : DebtGroup.reason(debt),
            debt.retryOn() == null ? null : "(retry on " + debt.retryOn() + ")")
        .filter(Objects::nonNull)
        .collect(joining("  "));
  }

  private Stream<String> days() {
    List<String> lines = new ArrayList<>(report.missingDays());
    for (Overview.Day day : report.days()) {
      lines.add(
          day.figures().date()
              + ": "
              + (day.status() == null ? "" : day.status().completeness() + ". ")
              + day.figures().totals().summary());
      if (!day.figures().amounts().sums().isEmpty()) {
        lines.add("  " + String.join(", ", Wording.sums(day.figures().amounts())));
      }
      day.remarks().forEach(remark -> lines.add("  " + remark));
    }
    if (report.days().size() > 1) {
      lines.add(report.dates() + ": " + report.figures().totals().summary());
    }
    return lines.stream();
  }

  private static Stream<String> list(RecordedList list) {
    String line =
        Stream.of(
                Wording.kind(list.header().kind()) + " due " + list.header().dueDate(),
                Text.entries(list.entries()),
                Wording.money(list.amounts()),
                "started by " + Wording.starter(list),
                Wording.approval(list))
            .filter(part -> !part.isEmpty())
            .collect(joining(", ", list.header().workflowId() + ": ", ""));
    return Stream.concat(
        Stream.of(line), Stream.ofNullable(list.review()).map(why -> "  Review said: " + why));
  }

  private String act(RecordedAct act) {
    return report.calendar().show(act.at())
        + "  "
        + act.by()
        + "  "
        + (act.action() + " " + Wording.subject(act)).strip()
        + (act.note() == null ? "" : "  (" + act.note() + ")");
  }

  private static Stream<String> more(Excerpt<?> excerpt, String format) {
    return excerpt.more() == 0
        ? Stream.empty()
        : Stream.of(
            "and " + Text.number(excerpt.more()) + " more: --format " + format + " has them all.");
  }

  /** Says nothing if there are no lines. */
  static void section(Consumer<String> say, String title, Stream<String> lines) {
    List<String> all = lines.toList();
    if (!all.isEmpty()) {
      say.accept("");
      say.accept(title);
      all.forEach(line -> say.accept("  " + line));
    }
  }
}
