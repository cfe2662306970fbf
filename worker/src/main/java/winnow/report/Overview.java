package winnow.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.report.BankTotals;
import winnow.ledger.report.DebtState;
import winnow.ledger.report.Figures;
import winnow.ledger.report.RecordedList;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.operations.health.Problem;
import winnow.workflows.Amounts;
import winnow.workflows.format.Text;

/**
 * What a report tells people, in the order in which they need it: what needs doing, the money, who
 * still owes, and then the record. Its size does not grow with the number of entries.
 *
 * @param problems those of the selected dates and those of no date, by kind
 * @param problemsElsewhere how many belong to other dates
 * @param purged how many entries are in the figures only
 */
public record Overview(
    Selection selection,
    BusinessCalendar calendar,
    Instant takenAt,
    List<Excerpt<Problem>> problems,
    long problemsElsewhere,
    Figures figures,
    long purged,
    List<DebtGroup> debts,
    List<Day> days,
    List<LocalDate> missing,
    Excerpt<RecordedList> lists,
    Excerpt<RecordedAct> acts) {
  /** Hundreds of batches usually share one cause, and a few of them show it. */
  private static final int MOST_PROBLEMS_OF_A_KIND = 3;

  private static final int MOST_LISTS = 100;
  private static final int MOST_ACTS = 200;

  /** {@code status} is null for a day of charges, which is neither complete nor late. */
  public record Day(Figures figures, Days.@Nullable Day status) {
    public List<String> remarks() {
      return status == null ? List.of() : Wording.remarks(status);
    }
  }

  /** The number and the sums of some debts. */
  public record DebtTotal(long debts, Amounts amounts) {
    /** As in "12 debts, EUR 300.00". */
    public String summary() {
      long unsummed = amounts.unreadable() + amounts.withoutAmount();
      return Text.count(debts, "debt")
          + (amounts.sums().isEmpty()
              ? ""
              : ", "
                  + Wording.money(amounts)
                  + (unsummed == 0
                      ? ""
                      : " (" + Text.number(unsummed) + " with no usable amount)"));
    }
  }

  static Overview of(ReportSnapshot snapshot, List<Problem> problems, int mostDebtsOfAGroup) {
    Selection selection = snapshot.selection();
    boolean byCharge = selection.by() == Selection.By.CHARGED_ON;
    List<Problem> relevant =
        problems.stream()
            .filter(problem -> problem.date() == null || selection.contains(problem.date()))
            .toList();
    List<Figures> figures = snapshot.figuresForPeople();
    Map<LocalDate, Days.Day> byDate =
        snapshot.days().stream().collect(toMap(Days.Day::date, day -> day));
    List<RecordedList> lists = new ArrayList<>();
    snapshot.forEachList(MOST_LISTS, lists::add);
    return new Overview(
        selection,
        snapshot.calendar(),
        snapshot.takenAt(),
        relevant.stream()
            .collect(groupingBy(Problem::kind, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(ofKind -> Excerpt.<Problem>of(MOST_PROBLEMS_OF_A_KIND, ofKind::forEach))
            .toList(),
        problems.size() - relevant.size(),
        Figures.total(selection.from(), figures),
        snapshot.purged(),
        DebtGroup.of(snapshot, mostDebtsOfAGroup),
        figures.stream()
            .map(day -> new Day(day, byCharge ? null : byDate.get(day.date())))
            .toList(),
        byCharge ? List.of() : snapshot.missing(),
        new Excerpt<>(lists, snapshot.listCount()),
        Excerpt.of(MOST_ACTS, snapshot::forEachAct));
  }

  public boolean byCharge() {
    return selection.by() == Selection.By.CHARGED_ON;
  }

  public String dates() {
    return Wording.dates(selection.from(), selection.to());
  }

  public String subject() {
    return byCharge() ? "Charges" : "Collections";
  }

  /** The answer to "does anybody have to act?". */
  public String headline() {
    long count = problems.stream().mapToLong(Excerpt::count).sum();
    if (count > 0) {
      return Text.count(count, "problem") + (count == 1 ? " needs a person" : " need a person");
    }
    return problemsElsewhere == 0
        ? "The ledger shows nothing that needs a person"
        : "The ledger shows nothing that needs a person for " + dates();
  }

  /** What that answer does not cover. */
  public String headlineNote() {
    return (problemsElsewhere == 0
            ? ""
            : "Other dates have " + Text.count(problemsElsewhere, "problem") + ". ")
        + "`winnow status` also checks Temporal and the workers.";
  }

  /** What there is to say if nothing is selected. */
  public String nothing() {
    return byCharge() ? "Nothing was charged." : "There is no list.";
  }

  public List<DebtGroup> debtsThatAre(Predicate<DebtState> wanted) {
    return debts.stream().filter(group -> wanted.test(group.state())).toList();
  }

  public DebtTotal total(Predicate<DebtState> wanted) {
    List<DebtGroup> groups = debtsThatAre(wanted);
    return new DebtTotal(
        groups.stream().mapToLong(group -> group.debts().count()).sum(),
        Amounts.total(groups.stream().map(DebtGroup::amounts).toList()));
  }

  /** What the sums leave out. Nothing, if no entry has an amount. */
  public List<String> gapsInSums() {
    Amounts amounts = figures.amounts();
    List<String> gaps = new ArrayList<>();
    if (amounts.unreadable() > 0) {
      gaps.add(
          "Not in the sums: "
              + Text.entries(amounts.unreadable())
              + " whose amount cannot be added up.");
    }
    if (amounts.withoutAmount() > 0 && (amounts.unreadable() > 0 || !amounts.sums().isEmpty())) {
      gaps.add("Not in the sums: " + Text.entries(amounts.withoutAmount()) + " with no amount.");
    }
    return gaps;
  }

  /** How to read the list of what is still owed, even an empty one. */
  public String owedNote() {
    if (byCharge()) {
      return "Only these charges are looked at: each that the bank returned, unless its debt has been collected since.";
    }
    if (!debtsThatAre(DebtState::isOwed).isEmpty()) {
      return "Each debt counts once, however many lists had it. Those that have been collected since are left out.";
    }
    return debts.isEmpty()
        ? "No debt is on record as unpaid."
        : "No debt is on record as unpaid, apart from those that have no outcome yet.";
  }

  /** What the lists of debts leave out. */
  public List<String> gapsInDebts() {
    return purged == 0
        ? List.of()
        : List.of("Not counted as debts: " + Text.entries(purged) + " that a purge removed.");
  }

  public List<String> missingDays() {
    return Wording.missing(missing).toList();
  }

  /** A heading for the collected entries of one currency. */
  public static String currency(BankTotals totals) {
    return totals.hasAmounts() ? Objects.toString(totals.currency(), "No currency") : "No amount";
  }
}
