/**
 * The one list of problems. {@code status}, the metrics, the operator workflow and {@code
 * attention.needed} all read it from {@link winnow.operations.health.Health}. It reads the ledger
 * and Temporal, and never prints.
 *
 * <p>To add a kind of problem, add it to {@link winnow.operations.health.ProblemKind}, find it in
 * one of the checks that {@code Health} runs, and give the runbook a section of that name. Each
 * {@link winnow.workflows.advice.Remedy} of the problem is then shown in a shell, the Web UI and
 * the report.
 */
package winnow.operations.health;
