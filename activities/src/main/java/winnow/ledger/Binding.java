package winnow.ledger;

import org.jspecify.annotations.Nullable;

/**
 * What a ledger belongs to. A configuration that differs in any of these could charge people twice,
 * or skip them for charges that another provider made.
 *
 * @param origin that of {@code provider.url}. Null in a command whose environment lacks a variable
 *     of that URL.
 */
public record Binding(String namespace, String taskQueue, String zone, @Nullable String origin) {}
