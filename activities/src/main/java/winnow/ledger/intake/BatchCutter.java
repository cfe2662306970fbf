package winnow.ledger.intake;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import okio.Utf8;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.workflows.Outcome;

/** Cuts a list, which comes sorted by user and reference, into batches, and skips its repeats. */
public final class BatchCutter {
  public static final String REPEATED = "repeated in the list";

  /** A continued run's input holds a batch's IDs, and Temporal takes 2 MiB. */
  private static final int MOST_ID_BYTES = 1 << 20;

  /** Several batches are in memory at once, as text and as JSON. */
  private static final int MOST_FIELD_CHARS = 4 << 20;

  /** As JSON, each value takes about 100 bytes, however short its text is. */
  private static final int MOST_FIELD_VALUES = 150_000;

  /** These count about one for each value, without parsing. */
  private static final CharMatcher VALUE_MARKS = CharMatcher.anyOf(",{[").precomputed();

  private final int batchSize;
  private final Consumer<List<NewEntry>> action;
  private List<NewEntry> batch = new ArrayList<>();
  private int batchNumber = 1;
  private @Nullable Entry lastPending;
  private int lastPendingBatch;
  private int idBytes;
  private int fieldChars;
  private int fieldValues;

  BatchCutter(int batchSize, Consumer<List<NewEntry>> action) {
    this.batchSize = batchSize;
    this.action = action;
  }

  void add(NewEntry added) {
    Entry entry = added.entry();
    int bytes = (int) Utf8.size(entry.userJson()) + 1;
    if (batch.size() == batchSize
        || idBytes + bytes > MOST_ID_BYTES
        || fieldChars > MOST_FIELD_CHARS
        || fieldValues > MOST_FIELD_VALUES) {
      finish();
    }
    idBytes += bytes;
    fieldChars += entry.fields() == null ? 0 : entry.fields().length();
    fieldValues += entry.fields() == null ? 0 : VALUE_MARKS.countIn(entry.fields());
    if (added.outcome() != Outcome.PENDING) {
      batch.add(added);
    } else if (lastPending != null
        && lastPending.userKey().equals(entry.userKey())
        && Objects.equals(lastPending.reference(), entry.reference())) {
      EntryKey first = new EntryKey(0, lastPendingBatch, lastPending.position());
      batch.add(
          new NewEntry(
              entry,
              added.lineage(),
              Outcome.SKIPPED,
              REPEATED,
              entry.isPlainlySameDebt(lastPending, true) ? null : first));
    } else {
      batch.add(added);
      lastPending = entry;
      lastPendingBatch = batchNumber;
    }
  }

  void finish() {
    if (!batch.isEmpty()) {
      batch.sort(Comparator.comparingInt(added -> added.entry().position()));
      action.accept(batch);
      batch = new ArrayList<>();
      batchNumber++;
      idBytes = 0;
      fieldChars = 0;
      fieldValues = 0;
    }
  }
}
