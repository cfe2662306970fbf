/**
 * The data lake: Winnow's own tables and Kafka's topics, as Parquet in a folder or on S3. It reads
 * the ledger and logs its passes there. It cannot reach the code that claims or sends.
 */
package winnow.lake;
