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
import winnow.lake.table.ParquetFile.Size;
import winnow.lake.table.Table;

/** Applies {@code lake.keep} to a topic's table. Progress stays, so nothing is copied again. */
public record OldDates(Store store, Table<?> table, Runnable checkpoint) {
  public void delete(Duration keep, Instant now, ZoneId zone) {
    Instant keptFrom = now.minus(keep);
    for (LocalDate date : table.dates(store)) {
      if (date.equals(RecordDates.UNDATED) || date.isAfter(LocalDate.ofInstant(now, zone))) {
        deleteOldFiles(date, keptFrom);
      } else if (date.isBefore(LocalDate.ofInstant(keptFrom, zone))) {
        // The manifest goes first, so that it never describes files that are gone.
        store.delete(table.manifest(store, date, TopicManifest.class).key());
        for (String file : store.list(table.folder(date))) {
          checkpoint.run();
          store.delete(table.folder(date) + "/" + file);
        }
      }
    }
  }

  /** Such a date says nothing of its records' age, so each file goes by when it was written. */
  private void deleteOldFiles(LocalDate date, Instant keptFrom) {
    List<Store.Listed> files = store.files(table.folder(date));
    // A partition's files are written in order, so all before an old one are old too.
    Map<String, Long> oldUpTo = new HashMap<>();
    files.stream()
        .filter(file -> file.modifiedAt().isBefore(keptFrom))
        .flatMap(file -> RangeName.ofFile(file.name()).stream())
        .forEach(range -> oldUpTo.merge(range.partition(), range.end(), Math::max));
    for (RangeName range : inOrder(files)) {
      if (range.end() <= oldUpTo.getOrDefault(range.partition(), 0L)) {
        checkpoint.run();
        // Counted first, in case its copier died before it could count it.
        recount(date, range, (day, size) -> day.counting(range, size).removing(range, size));
        store.delete(range.key(table, date));
      }
    }
    JsonFile<TopicManifest> manifest = table.manifest(store, date, TopicManifest.class);
    if (manifest.read().filter(day -> day.files() == 0).isPresent()) {
      store.delete(manifest.key());
      // Another pass may have counted a new file in the manifest that was just deleted.
      for (RangeName range : inOrder(store.files(table.folder(date)))) {
        recount(date, range, (day, size) -> day.counting(range, size));
      }
    }
  }

  private void recount(
      LocalDate date, RangeName range, BiFunction<TopicManifest, Size, TopicManifest> change) {
    ParquetFile.sizeOf(store, range.key(table, date))
        .ifPresent(
            size -> TopicManifest.update(store, table, date, day -> change.apply(day, size)));
  }

  private static List<RangeName> inOrder(List<Store.Listed> files) {
    return files.stream()
        .flatMap(file -> RangeName.ofFile(file.name()).stream())
        .sorted(Comparator.comparing(RangeName::end))
        .toList();
  }
}
