package winnow.report;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.operations.health.Assessment;
import winnow.workflows.advice.Remedy;

/**
 * A report for people, with all its words and figures. {@link ReportBuilder} decides what it says.
 * {@link TextReport} and {@link HtmlReport} only lay it out.
 *
 * <p>In a sentence, a command stands between backticks. A {@code color} is a class of {@code
 * report.css}.
 */
public record Report(
    String title, String asOf, Section verdict, Assessment.Level level, List<Section> sections) {
  /** How much is shown of the parts that can be long. */
  public enum Length {
    /** For a terminal. */
    BRIEF,
    /** For a page, which can fold a long part away. */
    FULL
  }

  /** {@code summary} follows the title, and may be empty. */
  public record Section(String id, String title, String summary, List<Block> blocks) {}

  /** One part of a section. */
  public sealed interface Block {}

  /** A sentence or two. */
  public record Note(String text, Tone tone) implements Block {
    static Note plain(String text) {
      return new Note(text, Tone.PLAIN);
    }
  }

  /** How a text stands out. */
  public enum Tone {
    PLAIN,
    GOOD,
    REMARK,
    BAD
  }

  /** Something that needs a person, and what they can do. */
  public record Task(String label, String text, List<Remedy> remedies) implements Block {}

  /** The collected entries of one currency, and what the bank made of them. */
  public record Sums(List<Sum> sums) implements Block {}

  /**
   * One figure of those.
   *
   * @param amount empty if the entries have none
   * @param share its part of the bar, from 0 to 1
   */
  public record Sum(
      String color, String label, String amount, String entries, String remark, double share) {}

  /** Links to the sections further down, for a page. */
  public record Links(List<Link> links) implements Block {}

  /** A section's title, with its sums and its count. */
  public record Link(String id, String color, String title, List<String> sums, String count) {}

  /** Blocks under a heading of their own. */
  public record Group(String color, String title, String summary, List<Block> blocks)
      implements Block {}

  /** Blocks that a page shows after a click on the label. */
  public record Folded(String label, List<Block> blocks) implements Block {}

  /** Rows with a cell for each column. */
  public record Table(List<Column> columns, List<List<Cell>> rows) implements Block {}

  /** {@code prefix} stands before each value where the heading is not shown, and may be empty. */
  public record Column(String heading, String prefix, Style style) {}

  /** What a column holds. */
  public enum Style {
    ID,
    DATE,
    TEXT,
    NUMBER
  }

  /** A value, with further lines under it. */
  public record Cell(String text, Tone tone, List<String> notes) {
    static Cell of(@Nullable Object value, String... notes) {
      return new Cell(Objects.toString(value, ""), Tone.PLAIN, List.of(notes));
    }
  }

  /** The entries of each day, by outcome. */
  public record Chart(List<Day> days) implements Block {}

  /** {@code standing} says whether the day is complete. A day of charges has none. */
  public record Day(
      String date, Cell standing, String entries, List<Slice> slices, List<String> remarks) {}

  /**
   * A day's entries with one outcome.
   *
   * @param share of the largest day's entries, from 0 to 1
   * @param returnedShare the part of {@code share} that came back
   */
  public record Slice(
      String color, String count, String sums, double share, double returnedShare) {}
}
