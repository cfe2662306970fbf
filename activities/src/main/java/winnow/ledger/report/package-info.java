/**
 * What a report reads: one snapshot of the ledger, its sums, its lists and its unpaid debts. It
 * only reads, and its memory does not grow with the number of entries.
 */
package winnow.ledger.report;
