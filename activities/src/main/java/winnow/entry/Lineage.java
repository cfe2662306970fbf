package winnow.entry;

import java.time.LocalDate;

/**
 * What an entry keeps from the stored entry that it was copied from, by a recollect or a retry.
 *
 * @param dueDate its own, in place of its list's
 * @param screenFrom a charge of its user on or after this date keeps it out, whatever its list's
 *     collection date is
 * @param details a digest of its debt's details when it was chosen, or 0 if it has none
 */
public record Lineage(
    EntryKey follows, LocalDate dueDate, LocalDate screenFrom, int tryNumber, long details) {}
