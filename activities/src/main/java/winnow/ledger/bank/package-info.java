/**
 * Follows debits into the bank: stores statements, matches their lines to debits, and lists the
 * retries that are due. It changes entries only through {@code ledger.store}, and calls nobody.
 */
package winnow.ledger.bank;
