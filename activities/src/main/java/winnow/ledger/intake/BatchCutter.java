package winnow.ledger.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import okio.Utf8;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.workflows.Outcome;

/** Cuts a list, which comes in key order, into batches, and marks its repeats. */
public final class BatchCutter {
  public static final String REPEATED = "repeated in the list";

  /** A continued run's input holds a batch's IDs, and Temporal takes 2 MiB. */
  private static final int MOST_ID_BYTES = 1 << 20;

  /** Several batches are in memory at once, as text and as JSON. */
  private static final int MOST_FIELD_CHARS = 4 << 20;

  public record Item(Entry entry, Outcome outcome, @Nullable String reason) {}

  private final int batchSize;
  private final Consumer<List<Item>> action;
  private List<Item> batch = new ArrayList<>();
  private @Nullable Entry lastValid;
  private int idBytes;
  private int fieldChars;

  BatchCutter(int batchSize, Consumer<List<Item>> action) {
    this.batchSize = batchSize;
    this.action = action;
  }

  void add(EntryRules.Checked checked) {
    Entry entry = checked.entry();
    int bytes = (int) Utf8.size(entry.userJson()) + 1;
    if (batch.size() == batchSize
        || idBytes + bytes > MOST_ID_BYTES
        || fieldChars > MOST_FIELD_CHARS) {
      finish();
    }
    idBytes += bytes;
    fieldChars += entry.fields() == null ? 0 : entry.fields().length();
    if (checked.problem() != null) {
      batch.add(new Item(entry, Outcome.INVALID, checked.problem()));
      return;
    }
    boolean repeated =
        lastValid != null
            && lastValid.userKey().equals(entry.userKey())
            && Objects.equals(lastValid.reference(), entry.reference());
    batch.add(
        repeated
            ? new Item(entry, Outcome.SKIPPED, REPEATED)
            : new Item(entry, Outcome.PENDING, null));
    lastValid = entry;
  }

  void finish() {
    if (!batch.isEmpty()) {
      action.accept(batch);
      batch = new ArrayList<>();
      idBytes = 0;
      fieldChars = 0;
    }
  }
}
