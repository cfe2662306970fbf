package winnow.lake.table;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The statements that make the lake's tables. Athena and Trino project the dates, and Hive
 * discovers them, so a new date needs no statement.
 */
public final class Ddl {
  /** For Hive and Athena alike. */
  public static String forHive(List<Table<?>> tables, String lakeUrl) {
    return """
        -- For Hive and Athena. Run this in a database of its own, and again when a topic or a column is added.
        -- Each table is dropped and made again. They are external tables, so their files stay.
        """
        + tables.stream().map(table -> "\n" + forHive(table, lakeUrl)).collect(joining());
  }

  public static String forTrino(List<Table<?>> tables, String lakeUrl) {
    return """
        -- For Trino's Hive connector, with hive.partition-projection-enabled=true.
        -- A lake in a folder also needs hive.ignore-absent-partitions=true.
        -- Run this in a schema of its own, and again when a topic or a column is added. It drops nothing.
        """
        + tables.stream().map(table -> "\n" + forTrino(table, lakeUrl)).collect(joining());
  }

  private static String forHive(Table<?> table, String lakeUrl) {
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
          'projection.dt.range' = '%5$s',
          'projection.dt.interval' = '1',
          'projection.dt.interval.unit' = 'DAYS'
        );

        MSCK REPAIR TABLE `%1$s`;
        """
        .formatted(
            table.name(),
            table.columns().stream().map(Ddl::forHive).collect(joining(",\n  ")),
            table.description(),
            (lakeUrl + "/" + table.folder()).replaceAll("['\\\\;]", "\\\\$0"),
            table.dateRange());
  }

  /** The location has no slash at its end, since Trino would put a second one before each date. */
  private static String forTrino(Table<?> table, String lakeUrl) {
    List<String> columns = table.columns().stream().map(Ddl::forTrino).toList();
    String addColumn = "ALTER TABLE \"" + table.name() + "\" ADD COLUMN IF NOT EXISTS ";
    return """
        CREATE TABLE IF NOT EXISTS "%1$s" (
          %2$s,
          "dt" VARCHAR COMMENT 'The date, as YYYY-MM-DD' WITH (
            partition_projection_type = 'DATE',
            partition_projection_format = 'yyyy-MM-dd',
            partition_projection_range = ARRAY['%5$s'],
            partition_projection_interval = 1,
            partition_projection_interval_unit = 'DAYS'
          )
        )
        COMMENT '%3$s'
        WITH (
          external_location = '%4$s',
          format = 'PARQUET',
          partitioned_by = ARRAY['dt'],
          partition_projection_enabled = true
        );

        %6$s"""
        .formatted(
            table.name(),
            String.join(",\n  ", columns),
            table.description(),
            (lakeUrl + "/" + table.folder()).replace("'", "''"),
            table.dateRange().replace(",", "', '"),
            columns.stream().map(column -> addColumn + column + ";\n").collect(joining()));
  }

  private static String forHive(Column<?> column) {
    return "`%s` %s COMMENT '%s'"
        .formatted(column.name(), column.type().ddl(), column.description());
  }

  private static String forTrino(Column<?> column) {
    return "\"%s\" %s COMMENT '%s'"
        .formatted(column.name(), column.type().trinoDdl(), column.description());
  }

  private Ddl() {}
}
