package winnow.entry;

/** Where an entry is stored: the key of its row in the ledger. */
public record EntryKey(long listId, int batch, int position) {}
