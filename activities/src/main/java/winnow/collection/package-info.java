/**
 * The activities that workflows call, and the one path to the provider: claim, call, record. It
 * joins the ledger, the source and the provider.
 */
package winnow.collection;
