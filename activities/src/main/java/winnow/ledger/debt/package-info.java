/**
 * Debts. A debt is what is owed, an entry is one time that it was listed, and a try is one time
 * that it was charged or rejected.
 *
 * <p>{@link winnow.ledger.debt.Debt} is the only place that says whether a debt is paid, on its way
 * or owed, and {@link winnow.ledger.debt.SendRule} the only one that says whether it may be sent. A
 * debt is worked out from its entries each time that it is read, so there is no second copy of its
 * state to go out of date. {@link winnow.ledger.debt.DebtRow} stores only what no entry shows.
 */
package winnow.ledger.debt;
