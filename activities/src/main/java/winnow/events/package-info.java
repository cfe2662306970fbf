/** Delivers the ledger's outbox to webhooks and Kafka topics. It changes nothing but the outbox. */
package winnow.events;
