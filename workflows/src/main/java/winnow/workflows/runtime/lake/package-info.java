/** The workflow that copies to the lake. */
package winnow.workflows.runtime.lake;
