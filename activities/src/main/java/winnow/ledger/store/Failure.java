package winnow.ledger.store;

import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;

/**
 * A rejection or a return that has just been recorded.
 *
 * @param code the provider's reason, or the bank's return code
 */
public record Failure(EntryKey entry, @Nullable String code) {}
