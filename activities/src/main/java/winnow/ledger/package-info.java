/** The settings and names that all parts of the ledger share. Nothing here touches a database. */
package winnow.ledger;
