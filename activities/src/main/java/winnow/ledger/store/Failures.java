package winnow.ledger.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.RetryPolicy;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** What follows from a rejection or a return: a hold on the user, and the plan for a retry. */
public final class Failures {
  private static final String FROM_BATCH = " FROM entry" + Entries.OF_BATCH;

  /** An entry of a reference that was collected or rejected. */
  private record Try(
      EntryKey key,
      boolean imported,
      boolean paid,
      boolean returned,
      int number,
      Instant sentAt,
      LocalDate collectionDate) {}

  /** For entries that have just been closed. Those that were not rejected are left alone. */
  static void rejected(Tx tx, BatchRow batch, List<Closing> closings) {
    for (Closing closing : closings) {
      if (closing.outcome() != Outcome.REJECTED) {
        continue;
      }
      EntryKey entry = new EntryKey(batch.listId(), batch.number(), closing.position());
      RetryPolicy policy = tx.policy().retries();
      if (policy.holdsOn(closing.reason())) {
        column(tx, entry, "user_key", Outcome.REJECTED)
            .ifPresent(user -> hold(tx, user, requireNonNull(closing.reason())));
      }
      if (policy.isOn() || RetryRow.anyIsPlanned(tx)) {
        column(tx, entry, "reference", Outcome.REJECTED)
            .ifPresent(reference -> plan(tx, reference, entry, closing.reason()));
      }
    }
  }

  static void returned(Tx tx, EntryKey entry, @Nullable String code) {
    column(tx, entry, "reference", Outcome.COLLECTED)
        .ifPresent(reference -> plan(tx, reference, entry, code));
  }

  static void holdAfterReturn(Tx tx, String userKey, String code) {
    if (RetryPolicy.meansAccountGone(code) || tx.policy().retries().holdsOn(code)) {
      hold(tx, userKey, code);
    }
  }

  private static void hold(Tx tx, String userKey, String reason) {
    tx.update(
        "INSERT INTO user_hold (user_key, held_by, held_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        userKey,
        "Winnow, after " + Text.line(reason, 80),
        tx.now());
  }

  private static Optional<String> column(Tx tx, EntryKey entry, String name, Outcome outcome) {
    return tx.find(
        "SELECT "
            + name
            + " FROM entry WHERE list_id = ? AND batch = ? AND position = ? AND outcome = ? AND "
            + name
            + " || '' IS NOT NULL",
        row -> row.text(name),
        entry.listId(),
        entry.batch(),
        entry.position(),
        outcome);
  }

  /** Makes this failure the reference's newest, and plans its retry if the settings allow one. */
  private static void plan(Tx tx, String reference, EntryKey failed, @Nullable String reason) {
    RetryPolicy policy = tx.policy().retries();
    RetryRow before = RetryRow.find(tx, reference).orElse(null);
    if (before == null ? !policy.retries(reason) : before.state() == RetryRow.State.ENDED) {
      return;
    }
    if (before != null
        && before.state() == RetryRow.State.PLANNED
        && before.cameWithOtherMoney(tx)) {
      before.lose(tx, RetryRow.Loss.OTHER_AMOUNT);
      return;
    }
    List<Try> tries = tries(tx, reference);
    Try last = tries.stream().filter(one -> one.key().equals(failed)).findAny().orElseThrow();
    // An import may stand for a payment by other means, which a return of some debit does not undo.
    if (tries.stream().anyMatch(one -> one.paid() || (one.imported() && one.equals(last)))
        || (last.returned() && !last.equals(tries.get(tries.size() - 1)))
        || (before != null
            && before.state() == RetryRow.State.PLANNED
            && before.failed().equals(failed))) {
      return;
    }
    // The row remembers the tries whose entries were purged.
    int remembered = before == null ? 0 : before.tries() + (before.failed().equals(failed) ? 0 : 1);
    int count = Collections.max(List.of(tries.size(), last.number(), remembered));
    Instant firstAt = before == null ? tries.get(0).sentAt() : before.firstTriedAt();
    boolean again = policy.retries(reason) && count < policy.mostTries();
    RetryRow row =
        new RetryRow(
            reference,
            failed,
            again ? RetryRow.State.PLANNED : RetryRow.State.OVER,
            count,
            firstAt,
            before == null ? tries.get(0).collectionDate() : before.firstDate(),
            again ? tx.now().plus(policy.after().get(count - 1)) : tx.now(),
            firstAt.plus(policy.within()));
    row.save(tx);
    if (again && !row.dueAt().isBefore(row.expiresAt())) {
      row.lose(tx, RetryRow.Loss.EXPIRED);
    } else if (again
        && tx.count("SELECT COUNT(*) FROM control WHERE adopted_at >= ?", firstAt) > 0) {
      // The copy that was adopted may lack a retry that this same failure has already had.
      row.lose(tx, RetryRow.Loss.ADOPTED);
    }
  }

  /** Oldest first. */
  private static List<Try> tries(Tx tx, String reference) {
    return tx.list(
        "SELECT e.list_id, e.batch, e.position, e.collection_date, COALESCE(e.try_number, 1) AS number, e.bank, l.kind,"
            + " (e.outcome = 'collected' AND NOT "
            + BankFacts.WHOLLY_RETURNED
            + ") AS paid,"
            + " COALESCE(t.claimed_at, l.stored_at) AS sent_at"
            + " FROM entry e JOIN list l ON l.id = e.list_id + 0"
            + " LEFT JOIN attempt t ON t.list_id = e.list_id AND t.batch = e.batch AND t.round = e.round"
            + " WHERE e.reference = ? AND e.outcome IN ('collected', 'rejected') AND l.stored_at IS NOT NULL"
            + " ORDER BY sent_at, e.list_id",
        row ->
            new Try(
                row.entryKey(),
                row.word("kind", ListKind.class) == ListKind.IMPORT,
                row.flag("paid"),
                BankState.of(row, "bank") == BankState.RETURNED,
                row.integer("number"),
                row.time("sent_at"),
                row.date("collection_date")),
        reference);
  }

  /** Ends the planned retries that the outcomes of a batch's entries have overtaken. */
  static void reviewPlans(Tx tx, BatchRow batch) {
    if (!RetryRow.anyIsPlanned(tx)) {
      return;
    }
    for (RetryRow plan : plansOf(tx, batch, "reference IN (SELECT reference" + FROM_BATCH + ")")) {
      if (plan.cameWithOtherMoney(tx)) {
        plan.lose(tx, RetryRow.Loss.OTHER_AMOUNT);
      }
    }
    plansOf(
            tx,
            batch,
            "reference IN (SELECT reference"
                + FROM_BATCH
                + " AND outcome = 'collected' AND bank IS DISTINCT FROM 'returned')")
        .forEach(plan -> plan.close(tx, RetryRow.State.OVER));
    if (batch.kind() == ListKind.RETRY) {
      plansOf(
              tx,
              batch,
              "(reference, list_id) IN (SELECT reference, follows_list"
                  + FROM_BATCH
                  + " AND outcome IN ('cancelled', 'invalid'))")
          .forEach(plan -> plan.lose(tx, RetryRow.Loss.NOT_SENT));
    }
  }

  /** The state is tested here. In SQL it would make each batch read every planned retry. */
  private static List<RetryRow> plansOf(Tx tx, BatchRow batch, String condition) {
    return RetryRow.where(tx, condition, batch.listId(), batch.number()).stream()
        .filter(plan -> plan.state() == RetryRow.State.PLANNED)
        .toList();
  }

  /** An import says that its references were paid another way. */
  public static void endRetriesOf(Tx tx, long importId) {
    tx.update(
        "UPDATE retry SET state = 'ended' WHERE state = 'planned' AND EXISTS (SELECT 1 FROM entry WHERE reference = retry.reference AND list_id + 0 = ? LIMIT 1 OFFSET 0)",
        importId);
  }

  /** For {@code adopt-ledger}. */
  public static void endAllRetries(Tx tx) {
    RetryRow.where(tx, "state = 'planned'").forEach(plan -> plan.lose(tx, RetryRow.Loss.ADOPTED));
  }

  private Failures() {}
}
