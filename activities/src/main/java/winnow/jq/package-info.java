/**
 * Runs the configuration's jq expressions, with exact numbers and within limits of time and size.
 * {@link winnow.jq.Expression} is the way in. It touches no ledger and no network.
 *
 * <p>The jq is jackson-jq, which computes in floating point and has no limits. Its operators cannot
 * be replaced through its API, so {@code Rewriter} edits the parsed tree. Only this package may use
 * the library's internal classes, and {@code ExpressionTest} fails if a new version changes them.
 */
package winnow.jq;
