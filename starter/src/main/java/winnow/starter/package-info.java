/** The client library with which other services start and follow collections. */
package winnow.starter;
