package winnow.lake.table;

import java.time.LocalDate;
import java.util.List;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;

/**
 * The one definition of a table, from which its files, its DDL and its listing are made. Readers
 * rely on it: add a column at the end, and never rename, retype or remove one.
 *
 * @param name its name in SQL
 * @param folder its folder in the lake, which has a folder {@code dt=YYYY-MM-DD} for each date
 * @param dateRange the dates that it can have, in a form that the partition projection of both
 *     Athena and Trino takes
 */
public record Table<T>(
    String name, String folder, String description, String dateRange, List<Column<T>> columns) {
  public static final String DATE_COLUMN = "dt";

  private static final String DATE_PREFIX = DATE_COLUMN + "=";

  public String folder(LocalDate date) {
    return folder + "/" + DATE_PREFIX + date;
  }

  /** The dates that have a folder in the lake, oldest first. */
  public List<LocalDate> dates(Store store) {
    return store.list(folder).stream()
        .filter(inner -> inner.matches(DATE_PREFIX + "\\d{4}-\\d\\d-\\d\\d"))
        .map(inner -> LocalDate.parse(inner.substring(DATE_PREFIX.length())))
        .toList();
  }

  /** The date's manifest, which says how many rows it has and whether it is complete. */
  public <M> JsonFile<M> manifest(Store store, LocalDate date, Class<M> type) {
    return new JsonFile<>(store, folder(date) + "/_manifest.json", type);
  }
}
