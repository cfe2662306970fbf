/**
 * What a person can do: decide, cancel, pause, hold and look up. Commands and the operator workflow
 * both call these classes, so each rule stands here once. They use the ledger and Temporal, return
 * what happened, and never print.
 */
package winnow.operations;
