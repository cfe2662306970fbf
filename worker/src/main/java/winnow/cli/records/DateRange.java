package winnow.cli.records;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.config.Config;
import winnow.operations.BadInputException;

/** The options that choose collection dates. */
final class DateRange {
  @Option(
      names = "--date",
      paramLabel = "DATE",
      description = "One collection date. Default: today.")
  private @Nullable LocalDate date;

  @Option(names = "--from", paramLabel = "DATE", description = "The first date of a range.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DATE", description = "Its last date.")
  private @Nullable LocalDate to;

  /** Both ends are in it. */
  record Span(LocalDate from, LocalDate to) {}

  Span span(Config config) {
    if (from == null && to == null) {
      LocalDate day = date == null ? config.today() : date;
      return new Span(day, day);
    }
    if (date != null || from == null || to == null) {
      throw new BadInputException("Give either --date, or both --from and --to.");
    }
    if (from.isAfter(to)) {
      throw new BadInputException("--from " + from + " is after --to " + to + ".");
    }
    return new Span(from, to);
  }
}
