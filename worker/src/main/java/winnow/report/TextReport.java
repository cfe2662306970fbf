package winnow.report;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import winnow.ledger.query.ReportSnapshot;
import winnow.workflows.format.Text;

/** The report for a terminal. */
public final class TextReport {
  private static final int MOST_REASONS = 20;
  private static final int MOST_ACTS = 100;

  /** {@code say} takes one line, and must keep what it quotes from driving the terminal. */
  public static void write(ReportSnapshot extract, Consumer<String> say) {
    String dates = Wording.dates(extract.from(), extract.to());
    if (extract.days().isEmpty()) {
      say.accept(dates + ": no list.");
    } else {
      Wording.missing(extract).forEach(say);
    }
    extract.days().forEach(day -> Wording.day(day).forEach(say));
    if (extract.days().size() > 1) {
      say.accept(dates + ": " + extract.totals().summary());
    }
    Tally tally = Tally.of(extract);
    section(
        say,
        "Amounts",
        Stream.concat(
            tally.sums().stream()
                .map(
                    sum ->
                        String.format(
                            Locale.ROOT,
                            "%s  %-9s  %16s  %s",
                            sum.shownCurrency(),
                            sum.outcome().word(),
                            sum.shownAmount(),
                            Text.entries(sum.entries()))),
            tally.gapsInSums(extract.purged()).stream()));
    section(
        say,
        "Rejections by reason",
        tally.reasons(MOST_REASONS).stream()
            .map(
                reason -> String.format(Locale.ROOT, "%,7d  %s", reason.entries(), reason.text())));
    section(
        say,
        "Not collected",
        Stream.concat(
            tally.leftOut().stream().map(Wording::leftOut),
            more(tally.notCollected() - tally.leftOut().size(), "csv")));
    FirstActs acts = FirstActs.of(extract, MOST_ACTS);
    section(
        say,
        "Decisions",
        Stream.concat(
            acts.shown().stream()
                .map(
                    act ->
                        extract.calendar().show(act.at())
                            + "  "
                            + act.by()
                            + "  "
                            + (act.action() + " " + Wording.subject(act)).strip()
                            + (act.note() == null ? "" : "  (" + act.note() + ")")),
            more(acts.more(), "json")));
  }

  private static Stream<String> more(long count, String format) {
    return count == 0
        ? Stream.empty()
        : Stream.of("and " + Text.number(count) + " more: --format " + format + " has them all.");
  }

  static void section(Consumer<String> say, String title, Stream<String> lines) {
    List<String> all = lines.toList();
    if (!all.isEmpty()) {
      say.accept("");
      say.accept(title + ":");
      all.forEach(line -> say.accept("  " + line));
    }
  }

  private TextReport() {}
}
