/** The workflows through which admins and services ask questions and give instructions. */
package winnow.workflows.runtime.operator;
