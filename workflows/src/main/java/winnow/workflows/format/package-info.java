/** JSON, dates and text, in the one form that all modules use. */
package winnow.workflows.format;
