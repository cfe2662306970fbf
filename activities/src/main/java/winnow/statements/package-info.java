/**
 * Readers of what a bank or provider says about debits: camt, pain.002, NACHA and JSON lines. Each
 * streams the same {@link winnow.statements.StatementLine}s. Nothing here touches the ledger.
 */
package winnow.statements;
