/**
 * Runs the configuration's jq expressions, with exact numbers and within limits of time and size.
 * {@link winnow.jq.Expression} is the way in. It touches no ledger and no network.
 *
 * <p>The jq is jackson-jq, which computes in floating point and has no limits. Its operators cannot
 * be replaced through its API, so this package <b>reads and sets the library's private fields</b>
 * by reflection, in {@code SyntaxTree}, to edit the parsed tree. Another version of the library may
 * break that without a compiler error, so {@code LibraryInternalsTest} fails when the version or
 * one of those fields changes.
 *
 * <p>Only this package may use the library's internal classes. Add to jq through the public API
 * alone, as {@link winnow.jq.Expression#with} does, and never through another private field.
 */
package winnow.jq;
