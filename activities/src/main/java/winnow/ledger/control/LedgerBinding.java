package winnow.ledger.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Binding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;

/** Records what a ledger belongs to, and compares a configuration with that. */
public record LedgerBinding(Ledger ledger) {
  /** The configuration does not fit the ledger. Nothing was changed. */
  public static final class MismatchException extends RuntimeException {
    private MismatchException(String message) {
      super(message);
    }
  }

  /** Throws {@link MismatchException} if the configuration differs from what the ledger records. */
  public void require() {
    ledger.read(LedgerBinding::mismatch).ifPresent(LedgerBinding::refuse);
  }

  /** For a worker or an embedded run. The first one gives the ledger its values. */
  public void join() {
    ledger.change(
        tx -> {
          mismatch(tx).ifPresent(LedgerBinding::refuse);
          store(tx);
          // A ledger of format 1 has charges, but no record of where they were made.
          tx.update(
              "UPDATE control SET origin = ? WHERE origin IS NULL AND upgraded_at IS NOT NULL AND EXISTS (SELECT 1 FROM attempt"
                  + " WHERE claimed_at < control.upgraded_at AND (holds_users OR charged_on IS NOT NULL))",
              tx.policy().binding().get().origin());
        });
  }

  /** Accepts the configuration's values. Returns what changed, which is nothing if they all fit. */
  public List<String> rebind(Act act) {
    return ledger.write(
        tx -> {
          List<String> changes = differences(tx);
          if (!changes.isEmpty()) {
            new Act(
                    act.by(),
                    String.join("; ", changes) + (act.note() == null ? "" : ". " + act.note()))
                .record(tx, "rebind");
            store(tx);
            if (recordedOrigin(tx) != null) {
              tx.update(
                  "UPDATE control SET origin = COALESCE(?, origin)",
                  tx.policy().binding().get().origin());
            }
          }
          return changes;
        });
  }

  /** Notes that a person or a worker created this ledger on purpose. */
  public void markSetUp() {
    if (!isSetUp()) {
      ledger.change(tx -> tx.update("UPDATE control SET set_up = TRUE"));
    }
  }

  /** False for a ledger that only a command such as {@code status} has made, as a side effect. */
  public boolean isSetUp() {
    return ledger.read(tx -> tx.count("SELECT COUNT(*) FROM control WHERE set_up")) > 0;
  }

  /** For each transaction that stores a list or claims a batch: a rebind may have come since. */
  public static void requireInWorker(Tx tx) {
    Optional<String> why = mismatch(tx);
    if (why.isPresent()) {
      throw new LedgerException("This worker sends nothing. " + why.get(), null);
    }
  }

  private static void store(Tx tx) {
    Binding own = tx.policy().binding().get();
    tx.update(
        "UPDATE control SET namespace = ?, task_queue = ?, zone = ?, set_up = TRUE",
        own.namespace(),
        own.taskQueue(),
        own.zone());
  }

  private static void refuse(String why) {
    throw new MismatchException(why);
  }

  private static Optional<String> mismatch(Tx tx) {
    List<String> differences = differences(tx);
    return differences.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The ledger belongs to another configuration: "
                + String.join("; ", differences)
                + ". People could be charged twice, or never. Another provider or market needs a ledger and a task queue of its own."
                + " If the same collections have only moved, run `winnow rebind --note WHY`.");
  }

  private static List<String> differences(Tx tx) {
    Binding own = tx.policy().binding().get();
    List<String> differences = new ArrayList<>();
    tx.find(
            "SELECT namespace, task_queue, zone FROM control WHERE namespace IS NOT NULL",
            row ->
                new Binding(row.text("namespace"), row.text("task_queue"), row.text("zone"), null))
        .ifPresent(
            recorded -> {
              compare(differences, "TEMPORAL_NAMESPACE", recorded.namespace(), own.namespace());
              compare(differences, "task_queue", recorded.taskQueue(), own.taskQueue());
              compare(differences, "calendar.zone", recorded.zone(), own.zone());
            });
    compare(differences, "the origin of provider.url", recordedOrigin(tx), own.origin());
    return differences;
  }

  /** Until a call has fixed it, a call in flight may yet do so. */
  private static @Nullable String recordedOrigin(Tx tx) {
    return tx.find(
            "SELECT COALESCE(origin, (SELECT MAX(origin) FROM attempt WHERE holds_users)) AS origin FROM control",
            row -> Optional.ofNullable(row.textOrNull("origin")))
        .flatMap(origin -> origin)
        .orElse(null);
  }

  private static void compare(
      List<String> differences, String key, @Nullable String recorded, @Nullable String own) {
    if (recorded != null && own != null && !recorded.equals(own)) {
      differences.add(key + " is " + own + " here and " + recorded + " in the ledger");
    }
  }
}
