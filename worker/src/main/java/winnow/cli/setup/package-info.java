/** The commands that try, check and run an installation. */
package winnow.cli.setup;
