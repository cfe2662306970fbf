/** The commands that follow debits into the bank: {@code reconcile} and {@code match}. */
package winnow.cli.bank;
