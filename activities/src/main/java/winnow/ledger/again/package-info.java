/**
 * Makes the lists that send debts again: retries and recollects. Both go through {@link
 * winnow.ledger.again.Choice}, and their claims check each debt once more.
 */
package winnow.ledger.again;
