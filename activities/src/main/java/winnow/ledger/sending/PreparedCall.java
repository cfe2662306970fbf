package winnow.ledger.sending;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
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
 */
public final class PreparedCall {
  private static final String OTHER_UNIT =
      "The list was stored under another amount_unit than this worker has, so its amounts could be 100 times too large or too small."
          + " If the worker's setting is wrong, correct it and retry. Otherwise cancel the list and start it again.";

  final UUID attemptId = UUID.randomUUID();
  final List<Candidate> pending;
  final LocalDate valueDate;
  final CallEntries call;
  final WrittenRequest request;
  private final BatchRow batch;
  private boolean discarded;

  private record Read(BatchRow batch, List<Candidate> pending, LocalDate valueDate) {}

  private PreparedCall(Read read, Protocol protocol, AmountUnit unit) {
    this.batch = read.batch();
    this.pending = read.pending();
    this.valueDate = read.valueDate();
    String tag = DebitId.tagOf(attemptId);
    List<Debit> debits = pending.stream().map(candidate -> candidate.debit(tag)).toList();
    this.request =
        pending.stream().map(Candidate::entry).allMatch(unit::agreesWith)
            ? protocol
                .request()
                .write(debits, attemptId.toString(), batch.collectionDate(), valueDate)
            : new WrittenRequest.Failed(OTHER_UNIT, "");
    this.call =
        new CallEntries(debits, request instanceof WrittenRequest.Body body && body.reordered());
  }

  /** Null unless the batch is ready for a new call. */
  static @Nullable PreparedCall of(Ledger ledger, BatchRef ref, Protocol protocol) {
    return ledger
        .snapshot(tx -> read(tx, ref))
        .map(read -> new PreparedCall(read, protocol, ledger.policy().amountUnit()))
        .orElse(null);
  }

  private static Optional<Read> read(Tx tx, BatchRef ref) {
    return BatchRow.find(tx, ref)
        .filter(batch -> batch.state(tx) == BatchState.READY)
        .map(batch -> new Read(batch, Candidate.pendingIn(tx, batch), valueDate(tx, batch)));
  }

  /** Entries only ever leave the pending state, so their number shows whether they are the same. */
  boolean stillFits(Tx tx, BatchRow now) {
    return !discarded
        && now.listId() == batch.listId()
        && now.round() == batch.round()
        && now.open() == pending.size()
        && valueDate(tx, now).equals(valueDate);
  }

  /** For a request that has a try number that is out of date. */
  void discard() {
    discarded = true;
  }

  private static LocalDate valueDate(Tx tx, BatchRow batch) {
    return tx.calendar().valueDate(batch.collectionDate(), tx.now());
  }
}
