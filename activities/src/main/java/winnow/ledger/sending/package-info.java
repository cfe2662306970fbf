/**
 * The two transactions around a call: screening and claiming a batch, and recording what came of
 * it. It does the same for look-ups, and makes no HTTP request itself.
 */
package winnow.ledger.sending;
