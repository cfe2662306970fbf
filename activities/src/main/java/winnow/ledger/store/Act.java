package winnow.ledger.store;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/** Who does something, and why. Every act of a person is recorded. */
public record Act(String by, @Nullable String note) {
  public Act {
    by = Text.line(by, 100);
    note = note == null || note.isBlank() ? null : Text.line(note, 1000);
  }

  /** For an act on the whole ledger. */
  public void record(Tx tx, String action) {
    record(tx, action, null, null, null, tx.today());
  }

  public void record(
      Tx tx,
      String action,
      @Nullable String workflowId,
      @Nullable String attemptId,
      @Nullable String userKey,
      LocalDate date) {
    tx.update(
        "UPDATE control SET write_count = write_count + 1"); // A transaction may record several.
    tx.update(
        "INSERT INTO act VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        tx.serial(),
        tx.now(),
        by,
        action,
        note,
        workflowId,
        attemptId,
        userKey,
        date);
  }

  /** The same act, with a note that starts with what was done. */
  public Act about(String what) {
    return new Act(by, note == null ? what : what + ": " + note);
  }

  public String describe() {
    return by + (note == null ? "" : ": " + note);
  }
}
