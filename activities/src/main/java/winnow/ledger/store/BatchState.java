package winnow.ledger.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a batch stands. It follows from its row and its last attempt, and is not stored. */
public enum BatchState {
  /** Its attempt's time is up, and no worker has recorded that yet. */
  LAPSED,
  /** Its call is in flight. */
  CALLING,
  /** The provider has its call, and a look-up will give the result. */
  SUBMITTED,
  /** Its call may have charged, and waits for a person. */
  IN_DOUBT,
  /** A late reply contradicts the record, and a person must see that. */
  CONTRADICTED,
  /** Every entry has its outcome. */
  FINISHED,
  /** It was cancelled or has nothing left to send, and has yet to be finished. */
  CLOSING,
  /** Its call may have charged, and will be sent again under the same key. */
  RESENDING,
  /** Its call charged nobody, and waits for a person. */
  PARKED,
  /** It is sent as soon as review, the brake and the calendar allow. */
  READY;

  public static BatchState of(BatchRow batch, @Nullable AttemptRow attempt, Instant now) {
    if (attempt != null && attempt.hasLapsed(now)) {
      return LAPSED;
    }
    boolean contradicted = batch.contradicted() != null;
    boolean closing = batch.stoppedBy() != null || batch.open() == 0;
    return switch (attempt == null ? AttemptState.ENDED : attempt.state()) {
      case CALLING -> CALLING;
      // A person who hears of the contradiction now may still have this call withdrawn.
      case SUBMITTED -> contradicted ? CONTRADICTED : SUBMITTED;
      case IN_DOUBT -> IN_DOUBT;
      case RESENDING -> closing ? CLOSING : RESENDING;
      case PARKED -> contradicted ? CONTRADICTED : closing ? CLOSING : PARKED;
      case ENDED ->
          contradicted ? CONTRADICTED : batch.finished() ? FINISHED : closing ? CLOSING : READY;
    };
  }
}
