package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import winnow.entry.AmountUnit;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.BatchState;
import winnow.provider.CallEntries;
import winnow.provider.Protocol;
import winnow.provider.WrittenRequest;
import winnow.workflows.activity.BatchRef;

/**
 * A batch's next call, written before the claim so that jq never runs in the ledger's lock. The
 * claim uses it only if the batch has not changed since.
 *
 * <p>The request leaves out the users who are on hold. Screening will skip them, and the request
 * then need not be written again.
 */
public final class PreparedCall {
  private static final String OTHER_UNIT =
      "The list was stored under another amount_unit than this worker has, so its amounts could be 100 times too large or too small."
          + " If the worker's setting is wrong, correct it and retry. Otherwise cancel the list and start it again.";

  final UUID attemptId = UUID.randomUUID();
  final LocalDate valueDate;
  final CallEntries call;
  final WrittenRequest request;
  private final BatchRow batch;
  private final List<Candidate> pending;
  private final List<Candidate> inRequest;
  private final List<Candidate> leftOut;
  private final Set<String> onHold;
  private boolean discarded;

  private PreparedCall(
      BatchRow batch,
      List<Candidate> pending,
      Set<String> onHold,
      LocalDate valueDate,
      Protocol protocol,
      AmountUnit unit) {
    this.batch = batch;
    this.pending = pending;
    this.onHold = onHold;
    Map<Boolean, List<Candidate>> byHold =
        pending.stream()
            .collect(partitioningBy(candidate -> onHold.contains(candidate.entry().userKey())));
    this.leftOut = requireNonNull(byHold.get(true));
    this.inRequest = requireNonNull(byHold.get(false));
    this.valueDate = valueDate;
    String tag = DebitId.tagOf(attemptId);
    List<Debit> debits = inRequest.stream().map(candidate -> candidate.debit(tag)).toList();
    this.request =
        inRequest.stream().map(Candidate::entry).allMatch(unit::agreesWith)
            ? protocol
                .request()
                .write(debits, attemptId.toString(), batch.collectionDate(), valueDate)
            : new WrittenRequest.Failed(OTHER_UNIT, "");
    this.call =
        new CallEntries(debits, request instanceof WrittenRequest.Body body && body.reordered());
  }

  /** Null unless the batch is ready for a new call. */
  static @Nullable PreparedCall of(Ledger ledger, BatchRef ref, Protocol protocol) {
    record Pending(
        BatchRow batch, List<Candidate> candidates, Set<String> onHold, LocalDate valueDate) {}
    return ledger
        .snapshot(
            tx ->
                BatchRow.find(tx, ref)
                    .filter(batch -> batch.state(tx) == BatchState.READY)
                    .map(
                        batch ->
                            new Pending(
                                batch,
                                Candidate.pendingIn(tx, batch),
                                UsersOnHold.in(tx, batch).keySet(),
                                valueDate(tx, batch))))
        .map(
            pending ->
                new PreparedCall(
                    pending.batch(),
                    pending.candidates(),
                    pending.onHold(),
                    pending.valueDate(),
                    protocol,
                    ledger.policy().amountUnit()))
        .orElse(null);
  }

  /**
   * True if the pending entries are those of the request, or those and the entries of users who are
   * still on hold. Entries only ever leave the pending state, so their number shows which they are.
   */
  boolean stillFits(Tx tx, BatchRow now) {
    if (discarded
        || now.listId() != batch.listId()
        || now.round() != batch.round()
        || !valueDate(tx, now).equals(valueDate)) {
      return false;
    }
    if (now.open() == pending.size()) {
      return onHold.isEmpty() || UsersOnHold.in(tx, now).keySet().containsAll(onHold);
    }
    return now.open() == inRequest.size()
        && leftOut.stream().noneMatch(candidate -> isPending(tx, candidate));
  }

  /** For a request that has a try number that is out of date. */
  void discard() {
    discarded = true;
  }

  private boolean isPending(Tx tx, Candidate candidate) {
    return tx.exists(
        "SELECT 1 FROM entry WHERE list_id = ? AND batch = ? AND position = ? AND outcome = 'pending'",
        batch.listId(),
        batch.number(),
        candidate.entry().position());
  }

  /** The pending entries of a batch that this call {@link #stillFits}. */
  List<Candidate> pendingIn(BatchRow now) {
    return now.open() == pending.size() ? pending : inRequest;
  }

  private static LocalDate valueDate(Tx tx, BatchRow batch) {
    return tx.calendar().valueDate(batch.collectionDate(), tx.now());
  }
}
