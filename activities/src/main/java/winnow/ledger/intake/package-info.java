/** Stores a list, and decides whether it is held for review. It depends on {@code ledger.store}. */
package winnow.ledger.intake;
