package winnow.workflows;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import winnow.workflows.format.Text;

/** The result of both workflows. {@code total} is the sum of the other counts. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Totals(
    LocalDate collectionDate,
    long total,
    long collected,
    long rejected,
    long invalid,
    long skipped,
    long cancelled,
    long pending,
    long inDoubt,
    List<LeftOut> leftOut) {

  public static Totals none(LocalDate date) {
    return new Totals(date, 0, 0, 0, 0, 0, 0, 0, 0, List.of());
  }

  public long count(Outcome outcome) {
    return switch (outcome) {
      case COLLECTED -> collected;
      case REJECTED -> rejected;
      case INVALID -> invalid;
      case SKIPPED -> skipped;
      case CANCELLED -> cancelled;
      case PENDING -> pending;
      case IN_DOUBT -> inDoubt;
    };
  }

  /** Entries that have no final outcome yet. */
  public long open() {
    return pending + inDoubt;
  }

  public Totals withLeftOut(List<LeftOut> entries) {
    return new Totals(
        collectionDate,
        total,
        collected,
        rejected,
        invalid,
        skipped,
        cancelled,
        pending,
        inDoubt,
        entries);
  }

  /** The totals of two lists of one date. */
  public Totals plus(Totals other) {
    return new Totals(
        collectionDate,
        total + other.total,
        collected + other.collected,
        rejected + other.rejected,
        invalid + other.invalid,
        skipped + other.skipped,
        cancelled + other.cancelled,
        pending + other.pending,
        inDoubt + other.inDoubt,
        Stream.concat(leftOut.stream(), other.leftOut.stream()).limit(LeftOut.LIMIT).toList());
  }

  /** As in "1,200 entries: 1,188 collected, 12 rejected." */
  public String summary() {
    return Text.entries(total)
        + Stream.of(Outcome.values())
            .filter(outcome -> count(outcome) > 0)
            .map(outcome -> Text.number(count(outcome)) + " " + outcome.word())
            .collect(joining(", ", total == 0 ? "" : ": ", "."));
  }
}
