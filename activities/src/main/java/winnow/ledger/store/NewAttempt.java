package winnow.ledger.store;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.ledger.Policy;
import winnow.ledger.db.Tx;

/**
 * What is known of an attempt when it is claimed.
 *
 * @param request null if nothing will be sent under this attempt
 */
public record NewAttempt(UUID id, int entries, @Nullable Request request) {
  /** The bytes to send, and what is needed later to read the reply. */
  public record Request(ByteString body, LocalDate valueDate, boolean reordered) {}

  public static NewAttempt withoutRequest(int entries) {
    return new NewAttempt(UUID.randomUUID(), entries, null);
  }

  /**
   * An attempt with no request may stand for a call that a lost ledger made, and be decided as
   * collected. That charge must not count on a day before the call could have taken its money.
   */
  private LocalDate valueDate(Tx tx, LocalDate collectionDate) {
    if (request != null) {
      return request.valueDate();
    }
    return tx.calendar().leadDays() == 0
        ? collectionDate
        : tx.calendar().valueDate(collectionDate, tx.now());
  }

  void insert(Tx tx, long listId, int batch, int round, LocalDate collectionDate) {
    Policy policy = tx.policy();
    Policy.Resending resending = policy.resending();
    Instant resendUntil = null;
    Instant keyUntil = null;
    if (resending != null) {
      keyUntil = tx.now().plus(resending.window());
      // The last resend still needs time to arrive while the provider knows the key.
      Duration margin = Collections.min(List.of(policy.timeout(), resending.window().dividedBy(2)));
      resendUntil =
          Collections.min(List.of(keyUntil.minus(margin), tx.now().plus(policy.giveUpAfter())));
    }
    tx.update(
        """
        INSERT INTO attempt (id, list_id, batch, round, entries, state, sends, claimed_at, deadline,
          resend_until, key_until, key_scope, debit_tag, origin, value_date, reordered, version)
        VALUES (?, ?, ?, ?, ?, 'calling', 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        id.toString(),
        listId,
        batch,
        round,
        entries,
        tx.now(),
        tx.now().plus(policy.timeout()),
        resendUntil,
        keyUntil,
        resending == null ? null : resending.scope(),
        request == null ? null : DebitId.tagOf(id),
        request == null ? null : policy.binding().get().origin(),
        valueDate(tx, collectionDate),
        request != null && request.reordered(),
        tx.version());
    if (request != null) {
      tx.update("INSERT INTO request VALUES (?, ?)", id.toString(), request.body());
    }
  }
}
