/** What commands share: the terminal, common options, and exit codes. */
package winnow.cli.support;
