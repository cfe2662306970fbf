/**
 * The worker's side of the operator workflow. It keeps that workflow running, writes its page, and
 * turns each update's JSON into a call of {@code winnow.operations} and the result into an answer.
 * It is to the Web UI what {@code winnow.cli} is to a shell, and holds no rule of its own.
 */
package winnow.operator;
