/** The commands that read, export and purge the record. */
package winnow.cli.records;
