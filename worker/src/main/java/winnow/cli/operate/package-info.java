/** The commands with which a person steps in. What they do is in {@code winnow.operations}. */
package winnow.cli.operate;
