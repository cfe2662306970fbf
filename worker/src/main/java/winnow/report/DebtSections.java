package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.entry.Money;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.ledger.report.Standing;
import winnow.ledger.report.UnpaidDebt;
import winnow.report.Report.Block;
import winnow.report.Report.Cell;
import winnow.report.Report.Column;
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
    return new Report.Link(
        part.id(),
        part.color(),
        part.title(),
        part.amounts().byCurrency(outcome -> true).entrySet().stream()
            .map(sum -> Text.money(sum.getKey(), sum.getValue()))
            .toList(),
        Text.count(part.debts(), "debt"));
  }

  List<Section> sections() {
    return parts.stream().map(this::section).toList();
  }

  private Section section(Part part) {
    List<Block> blocks = new ArrayList<>(List.of(Note.plain(part.note())));
    for (DebtGroup group : part.groups()) {
      if (group.state().isOwed()) {
        blocks.add(
            new Report.Group(
                group.state().word(),
                group.title(),
                summary(group.debts().count(), group.amounts())
                    + (group.retries() == 0
                        ? ""
                        : ", " + Text.number(group.retries()) + " with a retry planned"),
                reasonsAndDebts(group)));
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
        Table.of(
            List.of(new Column("Reason", "", Style.TEXT), new Column("Debts", "", Style.NUMBER)),
            group.reasons().stream()
                .map(
                    reason ->
                        List.of(
                            Cell.of(ReturnCodes.explain(reason.text())),
                            Cell.of(summary(reason.debts(), reason.amounts()))))
                .toList());
    if (group.state() == Standing.ON_ITS_WAY && length == Report.Length.BRIEF) {
      return List.of(reasons);
    }
    Table debts =
        Table.of(
            List.of(
                new Column("User", "user ", Style.ID),
                new Column("Reference", "", Style.ID),
                new Column("Amount", "", Style.NUMBER),
                new Column("Due", "due ", Style.DATE),
                new Column("Reason", "", Style.TEXT),
                new Column("Retry on", "retry on ", Style.DATE)),
            group.debts().shown().stream().map(DebtSections::row).toList());
    return List.of(
        reasons,
        new Report.Folded(
            "Show who",
            group.debts().shownAs(debts, "A report with `--format csv` has them all.")));
  }

  private static List<Cell> row(UnpaidDebt debt) {
    return List.of(
        Cell.of(debt.entry().userId().toString()),
        Cell.of(debt.entry().reference()),
        Cell.of(debt.entry().money().map(Money::toString).orElse("")),
        Cell.of(debt.dueDate().toString()),
        Cell.of(DebtGroup.reason(debt)),
        Cell.of(debt.retryOn() == null ? "" : debt.retryOn().toString()));
  }
}
