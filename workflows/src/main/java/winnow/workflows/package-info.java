/** What clients use: the workflows' interfaces, their inputs and their results. */
package winnow.workflows;
