/**
 * The workflows that collect a list. Start with {@link
 * winnow.workflows.runtime.collection.CollectionWorkflowImpl}.
 */
package winnow.workflows.runtime.collection;
