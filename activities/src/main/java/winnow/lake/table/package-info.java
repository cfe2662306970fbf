/**
 * What every table in the lake has, whether its rows come from the ledger or from Kafka: columns,
 * Parquet files, manifests, a place in the catalog and DDL. It touches only the store.
 */
package winnow.lake.table;
