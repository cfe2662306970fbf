/**
 * Writes reports and a user's record as text, HTML, JSON and CSV. It reads the ledger only through
 * a snapshot, and adds up no money of its own.
 *
 * <p>Text and HTML show one {@link winnow.report.Report}. The HTML is in {@code src/main/jte}. A
 * new field of an entry goes into {@code EntryOutcome.json()} and {@link winnow.report.CsvReport}.
 */
package winnow.report;
