package winnow.provider;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import winnow.http.Secrets;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/** What a call can come to. Each {@code why} is in Winnow's own words, fit for history and logs. */
public sealed interface Verdict {
  /** One for each kind of verdict, so that a switch must handle them all. */
  enum Kind implements LowercaseEnum {
    ACCEPTED,
    NAMED,
    SUBMITTED,
    CLOSED,
    DEFERRED,
    REFUSED,
    UNCLEAR
  }

  Kind kind();

  String why();

  /** As it is stored in the ledger, and shown in logs and metrics. */
  default String word() {
    return kind().word();
  }

  /** Whether it says who was charged. Only such a verdict can end a doubt. */
  default boolean isClear() {
    return switch (kind()) {
      case ACCEPTED, NAMED -> true;
      case SUBMITTED, CLOSED, DEFERRED, REFUSED, UNCLEAR -> false;
    };
  }

  /** The entries that it names, by their index in the call, with their reasons. */
  default Map<Integer, String> reasons() {
    return Map.of();
  }

  /** Whether the entries that it does not name are known to have been charged. */
  default boolean othersCharged() {
    return kind() == Kind.ACCEPTED;
  }

  /** How long the provider asked Winnow to wait. */
  default Duration retryAfter() {
    return Duration.ZERO;
  }

  /** More about it, which may quote the reply. So it is only for a person who asks. */
  default String detail() {
    return "";
  }

  /** The same, with any secret that the provider echoed blanked. */
  default Verdict withoutSecrets(Secrets secrets) {
    return this;
  }

  /** Everybody was charged. */
  record Accepted() implements Verdict {
    @Override
    public Kind kind() {
      return Kind.ACCEPTED;
    }

    @Override
    public String why() {
      return "The provider accepted the call.";
    }
  }

  /** A refusal that names entries, by their index in the call. A reason may be empty. */
  record Named(Map<Integer, String> reasons, boolean othersCharged) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.NAMED;
    }

    @Override
    public Verdict withoutSecrets(Secrets secrets) {
      Map<Integer, String> blanked = new TreeMap<>(reasons);
      blanked.replaceAll((index, reason) -> secrets.blank(reason));
      return new Named(blanked, othersCharged);
    }

    @Override
    public String why() {
      return "The provider named "
          + Text.entries(reasons.size())
          + " and charged "
          + (othersCharged ? "the rest." : "nobody.");
    }
  }

  /**
   * The provider has the call, and says later what came of it.
   *
   * @param giveUpAfter how long that may take, from the end of the value date
   */
  record Submitted(Duration giveUpAfter, Duration retryAfter) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.SUBMITTED;
    }

    @Override
    public String why() {
      return "The provider has the call, and gives its result later.";
    }
  }

  /** Nobody was charged, because the bank is closed today. */
  record Closed() implements Verdict {
    @Override
    public Kind kind() {
      return Kind.CLOSED;
    }

    @Override
    public String why() {
      return "The provider said that the bank is closed.";
    }
  }

  /** Nobody was charged, and a later try may work: no connection was made, or a 429. */
  record Deferred(String why, Duration retryAfter) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.DEFERRED;
    }
  }

  /** Nobody was charged, and sending again would not help. */
  record Refused(String why) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.REFUSED;
    }
  }

  /** Nobody knows who was charged. */
  record Unclear(String why, String detail) implements Verdict {
    public Unclear(String why) {
      this(why, "");
    }

    @Override
    public Kind kind() {
      return Kind.UNCLEAR;
    }
  }
}
