/** The commands that fill the lake and list what it holds. They parse and print. */
package winnow.cli.lake;
