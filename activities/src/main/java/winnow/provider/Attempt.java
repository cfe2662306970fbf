package winnow.provider;

import java.time.Instant;
import java.util.List;
import okio.ByteString;
import winnow.entry.Entry;

/**
 * A claim that is on record, and so may be sent.
 *
 * @param id also the idempotency key
 * @param send 1, or more for a resend of the same bytes
 */
public record Attempt(
    String id,
    int send,
    String workflowId,
    CallEntries call,
    ByteString request,
    Instant deadline) {
  public List<Entry> entries() {
    return call.entries();
  }
}
