package winnow.testing;

import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import winnow.jq.Expression;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.ReplyRules;

/** {@code provider.lookup} for tests that have no configuration file. */
public final class LookupRules {
  public static final Duration GIVE_UP_AFTER = Duration.ofHours(24);

  /** For pages with a status, and with the failures in a list. */
  public static final Map<String, String> PAGES =
      Map.of(
          "submitted", ".[0].status == \"PROCESSING\"",
          "accepted", ".[0].status == \"COMPLETED\" and [.[].failed[]] == []",
          "refused",
              ".[0].status == \"DENIED\" or (.[0].status == \"COMPLETED\" and [.[].failed[]] != [])",
          "rejected", ".[].failed[]? | {reference, debit_id, index, reason: .code}",
          "closed", ".[0].closed == true");

  /** {@code body} and {@code next} may be null. */
  public static Lookup lookup(
      String url, String body, String next, Map<String, String> pages, boolean othersCharged) {
    Function<String, Expression> shape =
        name -> ReplyRules.compile("provider.lookup.reply." + name, pages.get(name));
    return new Lookup(
        Lookup.compile("url", url),
        body == null ? null : Lookup.compile("body", body),
        next == null ? null : Lookup.compile("next", next),
        ReplyRules.of(
            new ReplyRules.Pending(shape.apply("submitted"), GIVE_UP_AFTER),
            shape,
            Policies.others(othersCharged)),
        GIVE_UP_AFTER);
  }

  public static Protocol addTo(Protocol plain, String submitted, Lookup lookup) {
    ReplyRules own = plain.reply();
    ReplyRules.Pending pending =
        new ReplyRules.Pending(
            ReplyRules.compile("provider.reply.submitted", submitted), GIVE_UP_AFTER);
    return new Protocol(
        plain.request(),
        new ReplyRules(
            pending, own.accepted(), own.refused(), own.rejected(), own.closed(), own.others()),
        lookup);
  }

  private LookupRules() {}
}
