/**
 * A pretend provider, source and bank on loopback. It moves no money, and uses none of Winnow's own
 * logic.
 */
package winnow.sandbox;
