/**
 * Copies Kafka topics into the lake, each record exactly once. {@link
 * winnow.lake.topics.PartitionCopy} has the protocol. It touches Kafka and the store, and never the
 * ledger.
 */
package winnow.lake.topics;
