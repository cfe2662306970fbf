/** What an admin sees of a workflow in Temporal: its page, its memo and its search attributes. */
package winnow.workflows.page;
