/**
 * The deterministic workflow code, with a package for each kind of work. It does no input or
 * output, and only relays and shows what the ledger decides. This package has what they share.
 */
package winnow.workflows.runtime;
