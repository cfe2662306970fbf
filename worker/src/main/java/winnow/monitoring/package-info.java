/** The metrics and the probes. It only reads the ledger. */
package winnow.monitoring;
