/** The workflow that reads what the bank says of debits. */
package winnow.workflows.runtime.bank;
