/**
 * The connection to Temporal, and what Winnow asks of it outside workflows: listings, pollers,
 * schedules and search attributes.
 */
package winnow.temporal;
