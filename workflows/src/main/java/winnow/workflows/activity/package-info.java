/**
 * The activities' interfaces, and the records that pass between workflows and activities. These
 * records are in workflow histories, so their JSON must stay readable.
 */
package winnow.workflows.activity;
