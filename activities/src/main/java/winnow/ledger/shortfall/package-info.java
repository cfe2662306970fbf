/**
 * Promise 5: the entries that were left out at a possible cost, a person's record of having seen
 * them, and the choice of those to send again. It changes no entry's outcome.
 */
package winnow.ledger.shortfall;
