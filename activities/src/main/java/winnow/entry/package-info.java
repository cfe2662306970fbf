/** An entry, its money, and the rules that make it valid. It does no input or output. */
package winnow.entry;
