/** Winnow's own tables, outcomes and decisions. It only reads the ledger. */
package winnow.lake.export;
