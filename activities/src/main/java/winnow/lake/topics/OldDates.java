package winnow.lake.topics;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;
import winnow.lake.table.ParquetFile;
import winnow.lake.table.Table;

/** Applies {@code lake.keep} to a topic's table. Progress stays, so nothing is copied again. */
public record OldDates(Store store, ZoneId zone, Instant now, Duration keep, Runnable checkpoint) {
  public void delete(Table<?> table) {
    LocalDate firstKept = LocalDate.ofInstant(now.minus(keep), zone);
    for (LocalDate date : table.dates(store)) {
      if (date.equals(RecordDates.UNDATED) || date.isAfter(LocalDate.ofInstant(now, zone))) {
        deleteOldFiles(table, date);
      } else if (date.isBefore(firstKept)) {
        // The manifest goes first, so that it never describes files that are gone.
        store.delete(manifest(table, date).key());
        for (String file : store.list(table.folder(date))) {
          checkpoint.run();
          store.delete(table.folder(date) + "/" + file);
        }
      }
    }
  }

  /** Such a date says nothing of its records' age, so each file goes by when it was written. */
  private void deleteOldFiles(Table<?> table, LocalDate date) {
    List<Store.Listed> files = store.files(table.folder(date));
    // A partition's files are written in order, so all before an old one are old too.
    Map<String, Long> oldUpTo = new HashMap<>();
    files.stream()
        .filter(file -> file.modifiedAt().isBefore(now.minus(keep)))
        .flatMap(file -> RangeName.ofFile(file.name()).stream())
        .forEach(range -> oldUpTo.merge(range.partition(), range.end(), Math::max));
    for (RangeName range : inOrder(files)) {
      if (range.end() <= oldUpTo.getOrDefault(range.partition(), 0L)) {
        checkpoint.run();
        // Counted first, in case its copier died before it could count it.
        recount(table, date, range, (day, size) -> day.counting(range, size).removing(range, size));
        store.delete(table.folder(date) + "/" + range.file());
      }
    }
    JsonFile<TopicManifest> manifest = manifest(table, date);
    if (manifest.read().filter(day -> day.files() == 0).isPresent()) {
      store.delete(manifest.key());
      // Another pass may have counted a new file in the manifest that was just deleted.
      for (RangeName range : inOrder(store.files(table.folder(date)))) {
        recount(table, date, range, (day, size) -> day.counting(range, size));
      }
    }
  }

  private void recount(
      Table<?> table,
      LocalDate date,
      RangeName range,
      BiFunction<TopicManifest, ParquetFile.Size, TopicManifest> change) {
    ParquetFile.sizeOf(store, table.folder(date) + "/" + range.file())
        .ifPresent(
            size ->
                manifest(table, date)
                    .update(day -> change.apply(day.orElse(TopicManifest.EMPTY), size)));
  }

  private static List<RangeName> inOrder(List<Store.Listed> files) {
    return files.stream()
        .flatMap(file -> RangeName.ofFile(file.name()).stream())
        .sorted(Comparator.comparing(RangeName::end))
        .toList();
  }

  private JsonFile<TopicManifest> manifest(Table<?> table, LocalDate date) {
    return table.manifest(store, date, TopicManifest.class);
  }
}
