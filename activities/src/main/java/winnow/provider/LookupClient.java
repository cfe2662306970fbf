package winnow.provider;

import java.time.Duration;
import java.util.List;

/** Asks the provider what came of a call. It only reads, so it can be repeated at any time. */
public interface LookupClient {
  /** Fetches every page, and reads them. Does not throw. */
  Result lookUp(String key, Lookup.Request request, CallEntries call);

  /**
   * What came of one look-up.
   *
   * @param pages with secrets blanked. Empty unless every page came, and was a 2xx
   * @param retryAfter how long the provider asked Winnow to wait
   * @param overloaded whether it asked that with a 429 or a 503, which holds for all look-ups
   */
  record Result(Verdict verdict, List<Reply> pages, Duration retryAfter, boolean overloaded) {
    public static Result failed(Verdict unclear) {
      return new Result(unclear, List.of(), Duration.ZERO, false);
    }
  }
}
