/** Stores a list, and decides whether it is held for review. It sends nothing. */
package winnow.ledger.intake;
