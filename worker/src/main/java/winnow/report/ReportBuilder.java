package winnow.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import winnow.ledger.query.Days;
import winnow.ledger.report.Figures;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.operations.health.Problem;
import winnow.report.Report.Block;
import winnow.report.Report.Note;
import winnow.report.Report.Section;
import winnow.report.Report.Tone;
import winnow.workflows.format.Text;

/**
 * Puts a report together in the order in which people need it: what needs doing, the money, who
 * still owes, and then the record. Its size does not grow with the number of entries.
 */
public final class ReportBuilder {
  /** Hundreds of batches usually share one cause, and a few of them show it. */
  private static final int MOST_PROBLEMS_OF_A_KIND = 3;

  public static Report build(
      ReportSnapshot snapshot, List<Problem> problems, Report.Length length) {
    Selection selection = snapshot.selection();
    boolean byCharge = selection.by() == Selection.By.CHARGED_ON;
    List<Figures> days = snapshot.figuresForPeople();
    List<Block> movedLists =
        byCharge ? List.of() : snapshot.moved().stream().map(ReportBuilder::moved).toList();
    List<Section> sections = new ArrayList<>();
    if (days.isEmpty()) {
      String nothing =
          byCharge
              ? "Nothing was charged"
              : movedLists.isEmpty()
                  ? "There is no list"
                  : "No list is collected on " + dates(selection);
      sections.add(new Section("nothing", nothing + ".", "", movedLists));
    } else {
      DebtSections debts = new DebtSections(snapshot, length);
      sections.add(MoneySections.money(Figures.total(selection.from(), days), debts.overview()));
      sections.addAll(debts.sections());
      sections.add(MoneySections.days(snapshot, days, movedLists));
    }
    sections.addAll(RecordSections.of(snapshot, length));
    List<Problem> relevant =
        problems.stream()
            .filter(problem -> problem.date() == null || selection.contains(problem.date()))
            .toList();
    return new Report(
        (byCharge ? "Charges, " : "Collections, ") + dates(selection),
        "As of "
            + snapshot.calendar().show(snapshot.takenAt())
            + (byCharge ? ". Selected by the day of the charge." : "."),
        verdict(selection, relevant, problems.size() - relevant.size()),
        !relevant.isEmpty(),
        sections);
  }

  private static Block moved(Days.Moved moved) {
    return new Note(
        moved.due()
            + " is not a business day. Its lists have "
            + Text.entries(moved.entries())
            + ", with the collection date "
            + moved.collectionDate()
            + ": `winnow report --date "
            + moved.collectionDate()
            + "`.",
        Tone.REMARK);
  }

  private static Section verdict(Selection selection, List<Problem> problems, int elsewhere) {
    List<Block> blocks = new ArrayList<>();
    for (List<Problem> ofKind :
        problems.stream().collect(groupingBy(Problem::kind, TreeMap::new, toList())).values()) {
      Excerpt<Problem> first = Excerpt.of(MOST_PROBLEMS_OF_A_KIND, ofKind::forEach);
      first.shown().forEach(problem -> blocks.add(task(problem)));
      if (first.more() > 0) {
        blocks.add(Note.plain(Wording.moreProblems(first)));
      }
    }
    blocks.add(
        Note.plain(
            (elsewhere == 0 ? "" : "Other dates have " + Text.count(elsewhere, "problem") + ". ")
                + "`winnow status` also checks Temporal and the workers."));
    String headline =
        problems.isEmpty()
            ? "The ledger shows nothing that needs a person"
                + (elsewhere == 0 ? "" : " for " + dates(selection))
            : Text.count(problems.size(), "problem")
                + (problems.size() == 1 ? " needs a person" : " need a person");
    return new Section("problems", headline + ".", "", blocks);
  }

  private static Report.Task task(Problem problem) {
    return new Report.Task(
        Wording.label(problem.kind()),
        problem.text(),
        Wording.nextSteps(problem).stream().map(ReportBuilder::step).toList());
  }

  private static Report.Step step(String advice) {
    int colon = advice.indexOf(": winnow ");
    return colon < 0
        ? new Report.Step(advice, null)
        : new Report.Step(advice.substring(0, colon), advice.substring(colon + 2));
  }

  private static String dates(Selection selection) {
    return Wording.dates(selection.from(), selection.to());
  }

  private ReportBuilder() {}
}
