/**
 * The two transactions around a call: screening and claiming a batch, and recording what came of
 * it. It depends on {@code ledger.store} and {@code ledger.intake}, and calls nobody.
 */
package winnow.ledger.sending;
