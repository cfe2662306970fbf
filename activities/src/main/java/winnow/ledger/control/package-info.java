/**
 * What holds for the whole ledger: the brake, the configuration that the ledger belongs to, and
 * whether it is the one that the workers use. It changes no batch, attempt or entry.
 */
package winnow.ledger.control;
