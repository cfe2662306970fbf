package winnow.ledger.report;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.LowercaseEnum;

/** The entries that a report is about. Both dates are in the range. */
public record Selection(By by, LocalDate from, LocalDate to) {
  /** Which of an entry's dates must be in the range. */
  public enum By implements LowercaseEnum {
    COLLECTION_DATE,
    /** The day of its charge, as a bank statement has it. Only collected entries have one. */
    CHARGED_ON
  }

  public boolean contains(@Nullable LocalDate date) {
    return date != null && !date.isBefore(from) && !date.isAfter(to);
  }

  boolean takes(LocalDate collectionDate, @Nullable LocalDate chargedOn) {
    return contains(by == By.COLLECTION_DATE ? collectionDate : chargedOn);
  }

  /** Over {@code batch_now}, with {@link #args}: the batches that can hold such an entry. */
  String batches() {
    return switch (by) {
      case COLLECTION_DATE -> "collection_date BETWEEN ? AND ?";
      case CHARGED_ON ->
          "collection_date IN (SELECT collection_date FROM day WHERE last_charged_on >= ?) AND EXISTS (SELECT 1 FROM attempt a"
              + " WHERE a.list_id = batch_now.list_id AND a.batch = batch_now.number AND a.charged_on BETWEEN ? AND ?)";
    };
  }

  Object[] args() {
    return by == By.COLLECTION_DATE ? new Object[] {from, to} : new Object[] {from, from, to};
  }

  /** Over {@code stored_list}, likewise. An empty list has no batch to be found by. */
  String lists() {
    return by == By.COLLECTION_DATE
        ? batches()
        : "id IN (SELECT list_id FROM batch_now WHERE " + batches() + ")";
  }
}
