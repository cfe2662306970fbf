package winnow.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import winnow.report.Report.Cell;

/** Lays a report out for a terminal. */
public final class TextReport {
  /** {@code say} takes one line, and must keep what it quotes from driving the terminal. */
  public static void write(Report report, Consumer<String> say) {
    say.accept(report.title() + ". " + report.asOf());
    write(report.verdict(), say);
    report.sections().forEach(section -> write(section, say));
  }

  private static void write(Report.Section section, Consumer<String> say) {
    say.accept("");
    say.accept(heading(section.title(), section.summary()));
    indented(section.blocks()).forEach(say);
  }

  private static String heading(String title, String summary) {
    return title.endsWith(".") ? title : (title + ": " + summary).strip();
  }

  private static Stream<String> indented(List<Report.Block> blocks) {
    return blocks.stream().flatMap(TextReport::lines).map(line -> "  " + line);
  }

  private static Stream<String> lines(Report.Block block) {
    if (block instanceof Report.Note note) {
      return Stream.of(note.text());
    } else if (block instanceof Report.Task task) {
      return Stream.concat(
          Stream.of(task.text()),
          task.remedies().stream().map(remedy -> "    " + remedy.inShell()));
    } else if (block instanceof Report.Sums sums) {
      return sums.sums().stream().map(TextReport::line);
    } else if (block instanceof Report.Group group) {
      return Stream.concat(
          Stream.of(heading(group.title(), group.summary())), indented(group.blocks()));
    } else if (block instanceof Report.Folded folded) {
      return indented(folded.blocks());
    } else if (block instanceof Report.Table table) {
      return table.rows().stream().flatMap(row -> lines(table.columns(), row));
    } else if (block instanceof Report.Chart chart) {
      return chart.days().stream().flatMap(TextReport::lines);
    }
    return Stream.empty(); // A terminal has no links.
  }

  private static String line(Report.Sum sum) {
    String amount = sum.amount().isEmpty() ? "(no amount)" : sum.amount();
    return String.format(
            Locale.ROOT, "%-12s  %20s  %16s  %s", sum.label(), amount, sum.entries(), sum.remark())
        .strip();
  }

  private static Stream<String> lines(List<Report.Column> columns, List<Cell> row) {
    String line =
        IntStream.range(0, row.size())
            .filter(at -> !row.get(at).text().isEmpty())
            .mapToObj(at -> columns.get(at).prefix() + row.get(at).text())
            .collect(joining("  "));
    return Stream.concat(
        Stream.of(line),
        row.stream().flatMap(cell -> cell.notes().stream()).map(note -> "  " + note));
  }

  private static Stream<String> lines(Report.Day day) {
    List<String> lines = new ArrayList<>();
    lines.add(
        day.date()
            + ": "
            + (day.standing().text().isEmpty() ? "" : day.standing().text() + ". ")
            + day.entries()
            + day.slices().stream()
                .map(Report.Slice::count)
                .collect(joining(", ", day.slices().isEmpty() ? "" : ": ", ".")));
    String sums =
        day.slices().stream()
            .map(Report.Slice::sums)
            .filter(sum -> !sum.isEmpty())
            .collect(joining(", "));
    if (!sums.isEmpty()) {
      lines.add("  " + sums);
    }
    day.remarks().forEach(remark -> lines.add("  " + remark));
    return lines.stream();
  }

  private TextReport() {}
}
