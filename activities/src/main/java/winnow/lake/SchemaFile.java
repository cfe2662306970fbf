package winnow.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import winnow.lake.export.LedgerTables;
import winnow.lake.store.Content;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;
import winnow.lake.table.Ddl;
import winnow.lake.table.Table;
import winnow.lake.topics.TopicTable;

/** {@code schema.sql}, which follows from the catalog. */
public final class SchemaFile {
  private static final String KEY = "schema.sql";

  /** Call it after each change to the catalog. */
  public static void write(Store store) {
    // It is read before the catalog, so the write fails if another was made from a newer catalog.
    Optional<Store.Versioned> before = store.read(KEY);
    String ddl = Ddl.of(tables(Catalog.read(store)), store.url());
    if (before.filter(file -> file.text().equals(ddl)).isEmpty()
        && !store.write(KEY, Content.of(ddl), before.map(Store.Versioned::version).orElse(null))
        && !store.read(KEY).equals(before)) {
      write(store);
    }
  }

  private static List<Table<?>> tables(Catalog catalog) {
    List<Table<?>> tables =
        new ArrayList<>(catalog.markets().isEmpty() ? List.of() : LedgerTables.definitions());
    new TreeMap<>(catalog.topics())
        .forEach((topic, entry) -> tables.add(TopicTable.definition(topic, entry)));
    return tables;
  }

  private SchemaFile() {}
}
