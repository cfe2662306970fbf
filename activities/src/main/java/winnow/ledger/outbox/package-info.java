/**
 * The outbox: events that wait for their {@code notify} targets, and the list of those targets. It
 * knows nothing of batches or entries. {@code winnow.events} delivers what it holds.
 */
package winnow.ledger.outbox;
