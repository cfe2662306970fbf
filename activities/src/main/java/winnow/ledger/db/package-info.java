/** Connections, transactions and migrations. It holds no rule about money. */
package winnow.ledger.db;
