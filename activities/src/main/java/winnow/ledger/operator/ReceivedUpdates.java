package winnow.ledger.operator;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import okio.ByteString;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Json;

/**
 * Lets each update of a workflow act at most once. Temporal delivers an update again after a reset,
 * even one that was refused. By then it could undo what a person did since, or decide a doubt that
 * its sender never saw.
 */
public record ReceivedUpdates(Ledger ledger) {
  /** Whether an update has come for the first time, or again. */
  public sealed interface Receipt {
    /** {@code serial} is lower than the ID of any act that the update records. */
    record First(String digest, long serial) implements Receipt {}

    record Repeat(Instant firstAt, boolean wasDone) implements Receipt {
      /** What the update's sender is told. */
      public String message(BusinessCalendar calendar) {
        return "This update first came on "
            + calendar.show(firstAt)
            + (wasDone
                ? ", and was done then. It is not repeated."
                : ", and was refused or did not finish. It is not repeated: check this workflow's page, then send a new one.");
      }
    }
  }

  /**
   * Commits before the update acts, so a crash between the two loses the act and never repeats it.
   */
  public Receipt receive(String update, String updateId, String input) {
    String digest =
        ByteString.encodeUtf8(Json.write(List.of(update, updateId, input))).sha256().hex();
    return ledger.write(tx -> receive(tx, digest));
  }

  private static Receipt receive(Tx tx, String digest) {
    if (tx.update(
            "INSERT INTO operator_update VALUES (?, ?, FALSE) ON CONFLICT DO NOTHING",
            digest,
            tx.now())
        > 0) {
      return new Receipt.First(digest, tx.serial());
    }
    String sql = "SELECT * FROM operator_update WHERE digest = ?";
    return tx.find(
            sql, row -> new Receipt.Repeat(row.time("received_at"), row.flag("done")), digest)
        .orElseThrow();
  }

  /** Makes a decision, unless the update that carries it has come before. */
  public DecisionResult decideOnce(
      String update, String updateId, String input, Supplier<DecisionResult> decision) {
    Receipt receipt = receive(update, updateId, input);
    if (receipt instanceof Receipt.Repeat repeat) {
      return new DecisionResult(repeat.wasDone(), repeat.message(ledger.policy().calendar()));
    }
    DecisionResult result = decision.get();
    if (result.taken()) {
      ledger.change(tx -> markDone(tx, (Receipt.First) receipt));
    }
    return result;
  }

  /**
   * For a request that is harmless to repeat until it is done, and must not be lost in a crash.
   * Empty if it was done before.
   */
  public <T> Optional<T> unlessDone(String request, Supplier<T> work) {
    if (ledger.read(tx -> tx.exists("SELECT 1 FROM operator_update WHERE digest = ?", request))) {
      return Optional.empty();
    }
    T result = work.get();
    String sql = "INSERT INTO operator_update VALUES (?, ?, TRUE) ON CONFLICT DO NOTHING";
    ledger.change(tx -> tx.update(sql, request, tx.now()));
    return Optional.of(result);
  }

  private static void markDone(Tx tx, Receipt.First receipt) {
    tx.update("UPDATE operator_update SET done = TRUE WHERE digest = ?", receipt.digest());
  }

  /** An update that found nothing to change has recorded no act, and is put on record here. */
  public void finish(Receipt.First receipt, String update, Act act) {
    String acts = "SELECT COUNT(*) FROM act WHERE id > ? AND acted_by = ?";
    ledger.change(
        tx -> {
          markDone(tx, receipt);
          if (tx.count(acts, receipt.serial(), act.by()) == 0) {
            act.record(tx, update + ", which changed nothing");
          }
        });
  }
}
