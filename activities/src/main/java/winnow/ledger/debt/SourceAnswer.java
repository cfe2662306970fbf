package winnow.ledger.debt;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;

/**
 * What the source said of a debt when it was last asked. A purge that removes a debt's newest
 * listing, and not all its entries, keeps its details here too.
 *
 * @param about the daily list whose due date it was asked for, or 0 if there is none. A newer one
 *     makes this out of date
 * @param entry what it gave when it last listed the debt, if it ever did
 * @param problem why that entry is invalid, if it is
 */
public record SourceAnswer(
    long about,
    LocalDate askedOn,
    boolean listed,
    @Nullable Entry entry,
    @Nullable String problem) {}
