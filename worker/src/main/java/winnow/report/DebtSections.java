package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.ledger.report.Standing;
import winnow.report.Report.Block;
import winnow.report.Report.Cell;
import winnow.report.Report.Note;
import winnow.report.Report.Section;
import winnow.report.Report.Style;
import winnow.report.Report.Table;
import winnow.workflows.Amounts;
import winnow.workflows.format.Text;

/** The sections of a report about the debts that are not paid. */
final class DebtSections {
  /** The debts that make up one section. */
  private record Part(String id, String color, String title, String note, List<DebtGroup> groups) {
    long debts() {
      return groups.stream().mapToLong(group -> group.debts().count()).sum();
    }

    Amounts amounts() {
      return Amounts.total(groups.stream().map(DebtGroup::amounts).toList());
    }
  }

  private final Report.Length length;
  private final List<Part> parts;
  private final boolean nothingOwed;
  private final long purged;

  DebtSections(ReportSnapshot snapshot, Report.Length length) {
    List<DebtGroup> groups = DebtGroup.of(snapshot, length == Report.Length.FULL ? 100 : 20);
    this.length = length;
    this.purged = snapshot.purged();
    this.nothingOwed = thatAre(groups, Standing::isOwed).isEmpty();
    this.parts =
        Stream.of(
                new Part(
                    "in-doubt",
                    "in_doubt",
                    "May have been charged",
                    "Their calls had no clear reply. Do not ask these users to pay until the calls are decided.",
                    thatAre(groups, Standing.IN_DOUBT::equals)),
                new Part(
                    "owed",
                    "rejected",
                    "Still owed",
                    snapshot.selection().by() == Selection.By.CHARGED_ON
                        ? "These are the charges that the bank returned, unless the debt has been collected since."
                        : "Each debt counts once, however many lists had it. Those that have been collected since are left out.",
                    thatAre(groups, Standing::isOwed)),
                new Part(
                    "on-its-way",
                    "on_its_way",
                    "On its way",
                    "These wait to be sent, or for the provider's answer.",
                    thatAre(groups, Standing.ON_ITS_WAY::equals)))
            .filter(part -> !part.groups().isEmpty())
            .toList();
  }

  private static List<DebtGroup> thatAre(List<DebtGroup> groups, Predicate<Standing> wanted) {
    return groups.stream().filter(group -> wanted.test(group.state())).toList();
  }

  /** What goes under the collected money: a link to each section, and what they leave out. */
  List<Block> overview() {
    List<Block> blocks = new ArrayList<>();
    if (!parts.isEmpty()) {
      blocks.add(new Report.Links(parts.stream().map(DebtSections::link).toList()));
    }
    if (nothingOwed) {
      blocks.add(
          Note.plain(
              "No debt is on record as unpaid"
                  + (parts.isEmpty() ? "." : ", apart from those that have no outcome yet.")));
    }
    if (purged > 0) {
      blocks.add(
          Note.plain("Not counted as debts: " + Text.entries(purged) + " that a purge removed."));
    }
    return blocks;
  }

  private static Report.Link link(Part part) {
    List<String> sums = Wording.byCurrency(part.amounts(), outcome -> true);
    return new Report.Link(
        part.id(), part.color(), part.title(), sums, Text.count(part.debts(), "debt"));
  }

  List<Section> sections() {
    return parts.stream().map(this::section).toList();
  }

  private Section section(Part part) {
    List<Block> blocks = new ArrayList<>(List.of(Note.plain(part.note())));
    for (DebtGroup group : part.groups()) {
      if (group.state().isOwed()) {
        String planned =
            group.retries() == 0
                ? ""
                : ", " + Text.number(group.retries()) + " with a retry planned";
        String summary = summary(group.debts().count(), group.amounts()) + planned;
        blocks.add(
            new Report.Group(group.state().word(), group.title(), summary, reasonsAndDebts(group)));
      } else {
        blocks.addAll(reasonsAndDebts(group));
      }
    }
    return new Section(part.id(), part.title(), summary(part.debts(), part.amounts()), blocks);
  }

  /** As in "12 debts, EUR 300.00". */
  private static String summary(long debts, Amounts amounts) {
    long unsummed = amounts.unreadable() + amounts.withoutAmount();
    return Text.count(debts, "debt")
        + (amounts.sums().isEmpty()
            ? ""
            : ", "
                + Text.money(amounts.byCurrency(outcome -> true))
                + (unsummed == 0 ? "" : " (" + Text.number(unsummed) + " with no usable amount)"));
  }

  private List<Block> reasonsAndDebts(DebtGroup group) {
    Table reasons =
        new TableBuilder<>(group.reasons())
            .column("Reason", "", Style.TEXT, reason -> Cell.of(ReturnCodes.explain(reason.text())))
            .column("Debts", "", Style.NUMBER, one -> Cell.of(summary(one.debts(), one.amounts())))
            .build();
    if (group.state() == Standing.ON_ITS_WAY && length == Report.Length.BRIEF) {
      return List.of(reasons);
    }
    Table debts =
        new TableBuilder<>(group.debts().shown())
            .column("User", "user ", Style.ID, debt -> Cell.of(debt.entry().userId()))
            .column("Reference", "", Style.ID, debt -> Cell.of(debt.entry().reference()))
            .column("Amount", "", Style.NUMBER, debt -> Cell.of(debt.entry().money().orElse(null)))
            .column("Due", "due ", Style.DATE, debt -> Cell.of(debt.dueDate()))
            .column("Reason", "", Style.TEXT, debt -> Cell.of(DebtGroup.reason(debt)))
            .column("Retry on", "retry on ", Style.DATE, debt -> Cell.of(debt.retryOn()))
            .build();
    return List.of(
        reasons,
        new Report.Folded(
            "Show who",
            group.debts().shownAs(debts, "A report with `--format csv` has them all.")));
  }
}
