/**
 * Reads the files that people give to commands: JSON lists, and tables as spreadsheets save them. A
 * file that could be misread is refused whole, by line. It touches no ledger and no network.
 */
package winnow.file;
