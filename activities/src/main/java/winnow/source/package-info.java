/**
 * Fetches a JSON list over HTTP, page by page: the entries that are due, or a statement's lines. It
 * only reads, and it touches no ledger.
 */
package winnow.source;
