package winnow.lake.topics;

import java.time.LocalDate;
import java.util.stream.Stream;
import winnow.workflows.ArchiveResult.Loss;

/**
 * The dates of a topic that may lack records because of a loss.
 *
 * @param last the date on which the loss was found
 * @param closed whether the loss was acknowledged and the dates have been completed since
 */
record Gap(Loss loss, LocalDate first, LocalDate last, boolean closed) {
  Stream<LocalDate> dates() {
    return first.datesUntil(last.plusDays(1));
  }

  boolean covers(LocalDate date) {
    return !date.isBefore(first) && !date.isAfter(last);
  }
}
