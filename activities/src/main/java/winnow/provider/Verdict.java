package winnow.provider;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import winnow.workflows.format.Text;

/** What a call can come to. Each {@code why} is in Winnow's own words, fit for history and logs. */
public sealed interface Verdict {
  String why();

  /** Its name in the ledger, in logs and in metrics. */
  default String word() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** Whether it says who was charged, which is all that can end a doubt. */
  default boolean isClear() {
    return this instanceof Accepted || this instanceof Named;
  }

  /** The entries that it names, by their index in the call, with their reasons. */
  default Map<Integer, String> reasons() {
    return Map.of();
  }

  /** Whether the entries that it does not name are known to have been charged. */
  default boolean othersCharged() {
    return this instanceof Accepted;
  }

  /** Everybody was charged. */
  record Accepted() implements Verdict {
    @Override
    public String why() {
      return "The provider accepted the call.";
    }
  }

  /** A refusal that names entries, by their index in the call. A reason may be empty. */
  record Named(Map<Integer, String> reasons, boolean othersCharged) implements Verdict {
    @Override
    public String why() {
      return "The provider named "
          + Text.entries(reasons.size())
          + " and charged "
          + (othersCharged ? "the rest." : "nobody.");
    }
  }

  /** Nobody was charged, because the bank is closed today. */
  record Closed() implements Verdict {
    @Override
    public String why() {
      return "The provider said that the bank is closed.";
    }
  }

  /** Nobody was charged, and a later try may work: no connection was made, or a 429. */
  record Deferred(String why, Duration retryAfter) implements Verdict {}

  /** Nobody was charged, and sending again would not help. */
  record Refused(String why) implements Verdict {}

  /**
   * Nobody knows who was charged.
   *
   * @param detail may quote the reply, so it is only for a person who asks
   */
  record Unclear(String why, String detail) implements Verdict {
    public Unclear(String why) {
      this(why, "");
    }
  }
}
