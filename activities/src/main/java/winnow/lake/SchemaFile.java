package winnow.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import winnow.lake.export.LedgerTables;
import winnow.lake.store.Content;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;
import winnow.lake.table.Ddl;
import winnow.lake.table.Table;
import winnow.lake.topics.TopicColumns;

/** {@code schema.sql} and {@code schema.trino.sql}, which follow from the catalog. */
public final class SchemaFile {

  /** Call it after each change to the catalog. */
  public static void write(Store store) {
    write(store, "schema.sql", Ddl::forHive);
    write(store, "schema.trino.sql", Ddl::forTrino);
  }

  private static void write(
      Store store, String key, BiFunction<List<Table<?>>, String, String> dialect) {
    // It is read before the catalog, so the write fails if another was made from a newer catalog.
    Optional<Store.Versioned> before = store.read(key);
    List<Table<?>> tables = tables(Catalog.read(store));
    String ddl = dialect.apply(tables, store.url());
    if (before.filter(file -> file.text().equals(ddl)).isPresent()) {
      return;
    }
    // Trino refuses a table whose folder does not exist.
    tables.forEach(table -> store.createFolder(table.folder()));
    if (!store.write(key, Content.of(ddl), before.map(Store.Versioned::version).orElse(null))
        && !store.read(key).equals(before)) {
      write(store, key, dialect);
    }
  }

  private static List<Table<?>> tables(Catalog catalog) {
    List<Table<?>> tables =
        new ArrayList<>(catalog.markets().isEmpty() ? List.of() : LedgerTables.definitions());
    new TreeMap<>(catalog.topics())
        .forEach((topic, entry) -> tables.add(TopicColumns.definition(topic, entry)));
    return tables;
  }

  private SchemaFile() {}
}
