package winnow.lake.table;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The text of {@code schema.sql}, for Hive and Athena alike. */
public final class Ddl {
  private static final String HEADER =
      """
      -- For Hive and Athena. Run this in a database of its own, and again when a topic or a column is added.
      -- Each table is dropped and made again. They are external tables, so their files stay.
      """;

  public static String of(List<Table<?>> tables, String lakeUrl) {
    return HEADER + tables.stream().map(table -> "\n" + of(table, lakeUrl)).collect(joining());
  }

  /** Athena projects the dates, and Hive discovers them, so a new date needs no statement. */
  private static String of(Table<?> table, String lakeUrl) {
    return """
        DROP TABLE IF EXISTS `%1$s`;

        CREATE EXTERNAL TABLE IF NOT EXISTS `%1$s` (
          %2$s
        )
        COMMENT '%3$s'
        PARTITIONED BY (`dt` STRING COMMENT 'The date, as YYYY-MM-DD')
        STORED AS PARQUET
        LOCATION '%4$s/'
        TBLPROPERTIES (
          'discover.partitions' = 'true',
          'projection.enabled' = 'true',
          'projection.dt.type' = 'date',
          'projection.dt.format' = 'yyyy-MM-dd',
          'projection.dt.range' = '%5$s'
        );

        MSCK REPAIR TABLE `%1$s`;
        """
        .formatted(
            table.name(),
            table.columns().stream().map(Ddl::of).collect(joining(",\n  ")),
            table.description(),
            (lakeUrl + "/" + table.folder()).replaceAll("['\\\\;]", "\\\\$0"),
            table.dateRange());
  }

  private static String of(Column<?> column) {
    return "`"
        + column.name()
        + "` "
        + column.type().ddl()
        + " COMMENT '"
        + column.description()
        + "'";
  }

  private Ddl() {}
}
