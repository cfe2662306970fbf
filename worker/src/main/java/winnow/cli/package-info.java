/**
 * The executable, which lists the commands and turns failures into exit codes. Commands only parse
 * and print.
 */
package winnow.cli;
