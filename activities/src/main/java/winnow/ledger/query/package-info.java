/**
 * Views of the ledger for commands, metrics and the Web UI. Nothing here changes an entry, a batch
 * or an attempt.
 */
package winnow.ledger.query;
