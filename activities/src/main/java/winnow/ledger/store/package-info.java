/**
 * The ledger's rows. {@link winnow.ledger.store.Transitions} is the only class that changes the
 * state of an attempt, a batch or an entry. It depends on {@code ledger.db} alone.
 */
package winnow.ledger.store;
