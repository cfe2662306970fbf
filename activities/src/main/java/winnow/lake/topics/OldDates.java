package winnow.lake.topics;

import java.time.LocalDate;
import winnow.lake.store.Store;
import winnow.lake.table.Table;

/** Applies {@code lake.keep} to a topic's table. Progress stays, so nothing is copied again. */
public final class OldDates {
  /** Deletes each date before {@code firstKept}, except the one for undated records. */
  public static void delete(Store store, Table<?> table, LocalDate firstKept, Runnable checkpoint) {
    for (LocalDate date : table.dates(store)) {
      if (date.isBefore(firstKept) && !date.equals(RecordDates.UNDATED)) {
        // The manifest goes first, so that it never describes files that are gone.
        store.delete(table.manifest(store, date, TopicManifest.class).key());
        for (String file : store.list(table.folder(date))) {
          checkpoint.run();
          store.delete(table.folder(date) + "/" + file);
        }
      }
    }
  }

  private OldDates() {}
}
