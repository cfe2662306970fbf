package winnow.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.ledger.query.Days;
import winnow.ledger.query.Returns;
import winnow.ledger.report.BankTotals;
import winnow.ledger.report.Figures;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.report.Report.Block;
import winnow.report.Report.Cell;
import winnow.report.Report.Note;
import winnow.report.Report.Section;
import winnow.report.Report.Tone;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.format.Text;

/** The sections of a report that count entries and add up their amounts. */
final class MoneySections {
  private static final int MOST_DAYS = 400;
  private static final int MOST_MISSING_DAYS = 10;

  /** What was collected and what the bank made of it, and then {@code unpaid}. */
  static Section money(Figures figures, List<Block> unpaid) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Note.plain(
            figures.bank().isEmpty()
                ? "Nothing was collected."
                : "Collected means accepted by the provider. The bank then settles or returns each debit."));
    figures.bank().forEach(totals -> blocks.add(sums(totals)));
    Amounts amounts = figures.amounts();
    if (amounts.unreadable() > 0) {
      blocks.add(notInSums(amounts.unreadable(), "whose amount cannot be added up"));
    }
    if (amounts.withoutAmount() > 0 && (amounts.unreadable() > 0 || !amounts.sums().isEmpty())) {
      blocks.add(notInSums(amounts.withoutAmount(), "with no amount"));
    }
    blocks.addAll(unpaid);
    return new Section("money", "Money", "", blocks);
  }

  private static Note notInSums(long entries, String which) {
    return Note.plain("Not in the sums: " + Text.entries(entries) + " " + which + ".");
  }

  private static Report.Sums sums(BankTotals totals) {
    List<Report.Sum> sums = new ArrayList<>();
    sums.add(sum("lead", "Collected", totals, totals.collected(), "", false));
    sums.add(sum("settled", "Settled", totals, totals.settled(), "", true));
    String rate = "return rate " + totals.returnRate() + "%";
    sums.add(sum("returned", "Returned", totals, totals.returned(), rate, true));
    sums.add(sum("unconfirmed", "Unconfirmed", totals, totals.unconfirmed(), "", true));
    if (totals.recovered().entries() > 0) {
      sums.add(sum("recovered", "Recovered", totals, totals.recovered(), "by retries", false));
    }
    return new Report.Sums(sums);
  }

  /** The bar stands for money, or for entries where they have no amounts. */
  private static Report.Sum sum(
      String color,
      String label,
      BankTotals totals,
      BankTotals.Part part,
      String remark,
      boolean inBar) {
    double share =
        totals.hasAmounts()
            ? part.amount().doubleValue() / totals.collected().amount().doubleValue()
            : (double) part.entries() / totals.collected().entries();
    return new Report.Sum(
        color,
        label,
        totals.hasAmounts() ? Text.money(totals.currency(), part.amount()) : "",
        Text.entries(part.entries()),
        remark,
        inBar ? share : 0);
  }

  static Section days(ReportSnapshot snapshot, List<Figures> days, List<Block> movedLists) {
    boolean byCharge = snapshot.selection().by() == Selection.By.CHARGED_ON;
    List<Block> blocks = new ArrayList<>(movedLists);
    List<LocalDate> missing = byCharge ? List.of() : snapshot.missing();
    if (!missing.isEmpty()) {
      blocks.add(missing(missing));
    }
    Map<LocalDate, Days.Day> standings =
        byCharge ? Map.of() : snapshot.days().stream().collect(toMap(Days.Day::date, day -> day));
    Excerpt<Figures> newest =
        new Excerpt<>(days.subList(Math.max(0, days.size() - MOST_DAYS), days.size()), days.size());
    long largest = newest.shown().stream().mapToLong(day -> day.totals().total()).max().orElse(0);
    List<Report.Day> chart =
        newest.shown().stream().map(day -> day(day, standings.get(day.date()), largest)).toList();
    blocks.addAll(
        newest.shownAs(
            new Report.Chart(chart), "A report with `--format json` has the earlier ones."));
    if (days.size() > 1) {
      Figures total = Figures.total(snapshot.selection().from(), days);
      blocks.add(Note.plain("In all, " + Wording.counts(total.totals(), returns(total))));
    }
    return new Section("days", "Entries by day", "", blocks);
  }

  private static Note missing(List<LocalDate> days) {
    int more = days.size() - MOST_MISSING_DAYS;
    return new Note(
        "Business days with no list: "
            + days.stream().limit(MOST_MISSING_DAYS).map(LocalDate::toString).collect(joining(", "))
            + (more > 0 ? " and " + Text.number(more) + " more." : "."),
        Tone.REMARK);
  }

  private static Report.Day day(Figures figures, Days.@Nullable Day standing, long largest) {
    Totals totals = figures.totals();
    Returns returns = returns(figures);
    return new Report.Day(
        figures.date().toString(),
        standing == null
            ? Cell.of("")
            : new Cell(standing.completeness(), tone(standing), List.of()),
        Text.entries(totals.total()),
        Wording.outcomes(totals).stream()
            .map(
                outcome ->
                    new Report.Slice(
                        outcome.word(),
                        Wording.count(totals, returns, outcome),
                        Wording.sum(figures.amounts(), returns, outcome),
                        (double) totals.count(outcome) / largest,
                        outcome == Outcome.COLLECTED ? (double) returns.entries() / largest : 0))
            .toList(),
        standing == null ? List.of() : Wording.remarks(standing));
  }

  private static Tone tone(Days.Day day) {
    if (day.complete()) {
      return day.onTime() ? Tone.GOOD : Tone.BAD;
    }
    return day.overdue() || day.cancelled() || day.shortfall() ? Tone.BAD : Tone.PLAIN;
  }

  private static Returns returns(Figures figures) {
    Map<String, BigDecimal> sums = new TreeMap<>();
    figures.bank().stream()
        .filter(totals -> totals.hasAmounts() && totals.returned().entries() > 0)
        .forEach(
            totals ->
                sums.put(Objects.toString(totals.currency(), ""), totals.returned().amount()));
    return new Returns(
        figures.bank().stream().mapToLong(totals -> totals.returned().entries()).sum(), sums);
  }

  private MoneySections() {}
}
