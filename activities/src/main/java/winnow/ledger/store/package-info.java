/**
 * The ledger's rows. {@link winnow.ledger.store.Transitions} is the only class that changes the
 * state of an attempt, a batch or an entry. Of the ledger's packages, it uses only {@code
 * ledger.db} and {@code ledger.outbox}.
 */
package winnow.ledger.store;
