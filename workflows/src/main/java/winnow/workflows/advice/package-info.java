/**
 * What a person can do about a problem. A {@link winnow.workflows.advice.Remedy} is a value, which
 * the shell, the Web UI and the report each put into words.
 */
package winnow.workflows.advice;
