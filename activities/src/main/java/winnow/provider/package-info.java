/**
 * The provider's protocol: writing a request, sending it once, and reading a reply as a {@link
 * winnow.provider.Verdict}. It knows nothing of the ledger.
 */
package winnow.provider;
