/**
 * Fetches a list over HTTP or from a database: the entries that are due, or a statement's lines. It
 * only reads, and it touches no ledger.
 */
package winnow.source;
