/**
 * What every outgoing request shares: headers, OAuth2, TLS, and keeping secrets out of what is
 * stored.
 */
package winnow.http;
