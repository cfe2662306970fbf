package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.RecordedAttempt;
import winnow.ledger.report.RecordedList;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.store.ListKind;
import winnow.report.Report.Cell;
import winnow.report.Report.Section;
import winnow.report.Report.Style;
import winnow.report.Report.Table;
import winnow.report.Report.Tone;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** The sections of a report that say who did what: its lists, decisions and batches. */
final class RecordSections {
  private static final int MOST_LISTS = 100;
  private static final int MOST_ACTS = 200;
  private static final int MOST_BATCHES = 100;
  private static final int MOST_ROUNDS = 20;
  private static final String SEE_JSON = "A report with `--format json` has them all.";

  /** Those that have anything to show. */
  static List<Section> of(ReportSnapshot snapshot, Report.Length length) {
    List<Section> sections = new ArrayList<>();
    List<RecordedList> lists = new ArrayList<>();
    snapshot.forEachList(MOST_LISTS, lists::add);
    if (!lists.isEmpty()) {
      sections.add(lists(new Excerpt<>(lists, snapshot.listCount())));
    }
    Excerpt<RecordedAct> acts = Excerpt.of(MOST_ACTS, snapshot::forEachDecision);
    if (acts.count() > 0) {
      sections.add(decisions(acts, snapshot.calendar()));
    }
    long batches = length == Report.Length.FULL ? snapshot.batchCount() : 0;
    if (batches > 0) {
      sections.add(batches(new Excerpt<>(snapshot.batches(MOST_BATCHES, MOST_ROUNDS), batches)));
    }
    return sections;
  }

  private static Section lists(Excerpt<RecordedList> lists) {
    Table table =
        new TableBuilder<>(lists.shown())
            .column("List", "", Style.ID, list -> Cell.of(list.header().workflowId()))
            .column("Kind", "", Style.TEXT, list -> Cell.of(kind(list.header().kind())))
            .column("Due", "due ", Style.DATE, list -> Cell.of(list.header().dueDate()))
            .column("Started by", "started by ", Style.TEXT, RecordSections::starter)
            .column("Review", "", Style.TEXT, RecordSections::review)
            .column("Size", "", Style.NUMBER, RecordSections::size)
            .build();
    return new Section("lists", "Lists", "", lists.shownAs(table, SEE_JSON));
  }

  private static Cell starter(RecordedList list) {
    return Cell.of(Objects.toString(list.header().startedBy(), "(no name given)"));
  }

  private static Cell size(RecordedList list) {
    List<String> sums = Wording.byCurrency(list.amounts(), outcome -> outcome != Outcome.INVALID);
    return new Cell(Text.entries(list.entries()), Tone.PLAIN, sums);
  }

  private static String kind(ListKind kind) {
    return switch (kind) {
      case DAILY -> "daily list";
      case GIVEN -> "given list";
      case RECOLLECT -> "recollect";
      case RETRY -> "retries";
      case IMPORT -> "import";
    };
  }

  private static Cell review(RecordedList list) {
    if (list.review() == null) {
      return Cell.of("");
    }
    List<String> why = List.of("Review said: " + list.review());
    if (list.approvedBy() != null) {
      return new Cell("approved by " + list.approvedBy(), Tone.GOOD, why);
    }
    return new Cell(
        list.open() ? "held for review" : "held for review, and never approved", Tone.BAD, why);
  }

  private static Section decisions(Excerpt<RecordedAct> acts, BusinessCalendar calendar) {
    Table table =
        new TableBuilder<>(acts.shown())
            .column("When", "", Style.DATE, act -> Cell.of(calendar.show(act.at())))
            .column("Who", "", Style.TEXT, act -> Cell.of(act.by()))
            .column(
                "What", "", Style.TEXT, act -> Cell.of((act.action() + " " + subject(act)).strip()))
            .column(
                "Note",
                "",
                Style.TEXT,
                act -> Cell.of(act.note() == null ? "" : "(" + act.note() + ")"))
            .build();
    return new Section("decisions", "Decisions", "", acts.shownAs(table, SEE_JSON));
  }

  /** What an act was done to. */
  private static String subject(RecordedAct act) {
    return act.userKey() != null
        ? "user " + act.userKey()
        : Objects.toString(act.workflowId(), "")
            + (act.attempt() == null ? "" : " attempt " + act.attempt());
  }

  private static Section batches(Excerpt<ReportSnapshot.Batch> batches) {
    Table table =
        new TableBuilder<>(batches.shown())
            .column("Workflow", "", Style.ID, RecordSections::workflow)
            .column("Calls", "", Style.TEXT, RecordSections::calls)
            .build();
    List<Report.Block> shown =
        batches.shownAs(table, "Open batches come first, and then those with the most rounds.");
    return new Section(
        "batches", "Batches", "", List.of(new Report.Folded("The calls of each batch", shown)));
  }

  private static Cell workflow(ReportSnapshot.Batch batch) {
    String size = Text.entries(batch.entries()) + (batch.open() ? ", still open" : "");
    return Cell.of(batch.workflowId(), size);
  }

  private static Cell calls(ReportSnapshot.Batch batch) {
    List<String> calls = new ArrayList<>();
    for (RecordedAttempt call : batch.attempts()) {
      calls.add(
          "Call "
              + call.round()
              + ", "
              + Text.entries(call.entries())
              + ". "
              + Wording.result(call));
    }
    if (batch.rounds() > calls.size()) {
      calls.add("and " + Text.number(batch.rounds() - calls.size()) + " more");
    }
    String count = batch.rounds() == 0 ? "No call." : Text.count(batch.rounds(), "call");
    return new Cell(count, Tone.PLAIN, calls);
  }

  private RecordSections() {}
}
