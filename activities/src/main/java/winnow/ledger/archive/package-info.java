/** What the passes over the lake have found. It touches no list, batch or entry. */
package winnow.ledger.archive;
