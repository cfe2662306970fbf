/** The purge, which removes personal data and keeps what promise 1 needs. It sends nothing. */
package winnow.ledger.retention;
