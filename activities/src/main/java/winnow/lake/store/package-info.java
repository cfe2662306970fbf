/**
 * Where the lake's files are kept: a folder or an S3 bucket, written only by conditional writes. It
 * knows nothing of tables, Kafka or the ledger.
 */
package winnow.lake.store;
