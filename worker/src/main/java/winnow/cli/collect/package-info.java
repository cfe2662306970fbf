/** The commands that start a list, follow it, or show what it would do. */
package winnow.cli.collect;
