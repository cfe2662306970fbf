/**
 * The wiring of a worker, and the order in which it starts and stops. Only this package sees the
 * workflows' implementations.
 */
package winnow.worker;
