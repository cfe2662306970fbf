/**
 * The deterministic workflow code. It does no input or output, and only relays and shows what the
 * ledger decides.
 */
package winnow.workflows.runtime;
