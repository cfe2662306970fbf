package winnow.ledger.operator;

import java.time.Instant;
import java.util.List;
import okio.ByteString;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.workflows.format.Json;

/**
 * Lets each update of the operator workflow act at most once. Temporal delivers an update again
 * after a reset, when lifting the brake or releasing a user could undo what a person did since.
 */
public record ReceivedUpdates(Ledger ledger) {
  /** What the ledger knew of an update when it came. */
  public sealed interface Receipt {
    /** {@code serial} is lower than the ID of any act that the update records. */
    record First(String digest, long serial) implements Receipt {}

    record Repeat(Instant firstAt, boolean wasDone) implements Receipt {}
  }

  /**
   * Commits before the update acts, so a crash between the two loses the act and never repeats it.
   */
  public Receipt receive(String update, String updateId, String input) {
    String digest =
        ByteString.encodeUtf8(Json.write(List.of(update, updateId, input))).sha256().hex();
    return ledger.write(
        tx ->
            tx.<Receipt>find(
                    "SELECT * FROM operator_update WHERE digest = ?",
                    row -> new Receipt.Repeat(row.time("received_at"), row.flag("done")),
                    digest)
                .orElseGet(
                    () -> {
                      tx.update(
                          "INSERT INTO operator_update VALUES (?, ?, FALSE)", digest, tx.now());
                      return new Receipt.First(digest, tx.serial());
                    }));
  }

  /** An update that found nothing to change has recorded no act, and is put on record here. */
  public void finish(Receipt.First receipt, String update, Act act) {
    ledger.change(
        tx -> {
          tx.update("UPDATE operator_update SET done = TRUE WHERE digest = ?", receipt.digest());
          if (tx.count(
                  "SELECT COUNT(*) FROM act WHERE id > ? AND acted_by = ?",
                  receipt.serial(),
                  act.by())
              == 0) {
            act.record(tx, update + ", which changed nothing");
          }
        });
  }
}
