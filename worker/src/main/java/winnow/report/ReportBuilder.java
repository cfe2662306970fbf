package winnow.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import winnow.ledger.query.Days;
import winnow.ledger.report.Figures;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.operations.health.Assessment;
import winnow.operations.health.HealthReport;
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

  private static final int MOST_WARNINGS = 10;

  public static Report build(ReportSnapshot snapshot, HealthReport health, Report.Length length) {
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
    // Returns come days after their date, so the verdict has the dates of `status` as well.
    Map<LocalDate, Days.Day> judged = new TreeMap<>(Comparator.reverseOrder());
    health.days().forEach(day -> judged.put(day.date(), day));
    snapshot.days().forEach(day -> judged.put(day.date(), day));
    Assessment assessment = Assessment.of(health.problems(), List.copyOf(judged.values()));
    return new Report(
        (byCharge ? "Charges, " : "Collections, ") + dates(selection),
        "As of "
            + snapshot.calendar().show(snapshot.takenAt())
            + (byCharge ? ". Selected by the day of the charge." : "."),
        verdict(selection, health.problems(), assessment),
        assessment.level(),
        sections);
  }

  private static Block moved(Days.Moved moved) {
    String text =
        "%s is not a business day. Its lists have %s, with the collection date %s: `winnow report --date %3$s`."
            .formatted(moved.due(), Text.entries(moved.entries()), moved.collectionDate());
    return new Note(text, Tone.REMARK);
  }

  /** It counts every problem, and shows those of the selected dates and those of no date. */
  private static Section verdict(Selection selection, List<Problem> all, Assessment assessment) {
    List<Problem> problems =
        all.stream()
            .filter(problem -> problem.date() == null || selection.contains(problem.date()))
            .toList();
    List<Block> blocks = new ArrayList<>();
    for (List<Problem> ofKind :
        problems.stream().collect(groupingBy(Problem::kind, TreeMap::new, toList())).values()) {
      for (Problem problem : Iterables.limit(ofKind, MOST_PROBLEMS_OF_A_KIND)) {
        String label = problem.kind().word().replace('_', ' ');
        blocks.add(new Report.Task(label, problem.text(), problem.remedies()));
      }
      Wording.moreProblems(ofKind, MOST_PROBLEMS_OF_A_KIND).map(Note::plain).ifPresent(blocks::add);
    }
    List<String> warnings = assessment.warnings();
    warnings.stream()
        .limit(MOST_WARNINGS)
        .forEach(warning -> blocks.add(new Note(warning, Tone.REMARK)));
    if (warnings.size() > MOST_WARNINGS) {
      blocks.add(
          Note.plain("And " + Text.count(warnings.size() - MOST_WARNINGS, "earlier date") + "."));
    }
    long elsewhere = assessment.problems() - Problem.count(problems);
    blocks.add(
        Note.plain(
            elsewhere == 0
                ? "`winnow status` also checks Temporal and the workers."
                : "Other dates have "
                    + Text.count(elsewhere, "problem")
                    + ". `winnow status` lists every date's, and also checks Temporal and the workers."));
    return new Section("problems", assessment.headline(), "", blocks);
  }

  private static String dates(Selection selection) {
    return Wording.dates(selection.from(), selection.to());
  }

  private ReportBuilder() {}
}
