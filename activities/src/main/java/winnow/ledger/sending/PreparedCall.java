package winnow.ledger.sending;

import java.time.LocalDate;
import java.util.List;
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
  final List<Candidate> candidates;
  final LocalDate valueDate;
  final CallEntries call;
  final WrittenRequest request;
  private final BatchRow batch;

  private PreparedCall(
      BatchRow batch,
      List<Candidate> candidates,
      LocalDate valueDate,
      Protocol protocol,
      AmountUnit unit) {
    this.batch = batch;
    this.candidates = candidates;
    this.valueDate = valueDate;
    String tag = DebitId.tagOf(attemptId);
    List<Debit> debits = candidates.stream().map(candidate -> candidate.debit(tag)).toList();
    this.request =
        candidates.stream().map(Candidate::entry).allMatch(unit::agreesWith)
            ? protocol
                .request()
                .write(debits, attemptId.toString(), batch.collectionDate(), valueDate)
            : new WrittenRequest.Failed(OTHER_UNIT, "");
    this.call =
        new CallEntries(debits, request instanceof WrittenRequest.Body body && body.reordered());
  }

  /** Null unless the batch is ready for a new call. */
  static @Nullable PreparedCall of(Ledger ledger, BatchRef ref, Protocol protocol) {
    record Pending(BatchRow batch, List<Candidate> candidates, LocalDate valueDate) {}
    return ledger
        .snapshot(
            tx ->
                BatchRow.find(tx, ref)
                    .filter(batch -> batch.state(tx) == BatchState.READY)
                    .map(
                        batch ->
                            new Pending(
                                batch, Candidate.pendingIn(tx, batch), valueDate(tx, batch))))
        .map(
            pending ->
                new PreparedCall(
                    pending.batch(),
                    pending.candidates(),
                    pending.valueDate(),
                    protocol,
                    ledger.policy().amountUnit()))
        .orElse(null);
  }

  /** Entries only ever leave the pending state, so the same number of them means the same ones. */
  boolean stillFits(Tx tx, BatchRow now) {
    return now.listId() == batch.listId()
        && now.round() == batch.round()
        && now.open() == candidates.size()
        && valueDate(tx, now).equals(valueDate);
  }

  private static LocalDate valueDate(Tx tx, BatchRow batch) {
    return tx.calendar().valueDate(batch.collectionDate(), tx.now());
  }
}
