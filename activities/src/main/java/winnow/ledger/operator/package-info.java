/** What a person does to the ledger: decisions, cancels, holds, approvals, imports and adoption. */
package winnow.ledger.operator;
