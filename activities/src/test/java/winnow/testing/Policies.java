package winnow.testing;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AmountUnit;
import winnow.ledger.Binding;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.provider.Protocol;
import winnow.provider.ReplyRules;
import winnow.provider.RequestWriter;

/** Settings for tests that have no configuration file. */
public final class Policies {
  public static final Binding BINDING =
      new Binding("default", "collections", "UTC", "https://bank.example:443");

  /** As a configuration that has only a URL and a zone. */
  public static Policy defaults() {
    return new Policy(
        new BusinessCalendar(ZoneOffset.UTC, Set.of(), Set.of(), BusinessCalendar.Hours.ALL_DAY, 0),
        500,
        Duration.ofSeconds(30),
        Duration.ofHours(1),
        5,
        null,
        List.of(),
        null,
        AmountUnit.MAJOR,
        ReviewLimits.DEFAULT,
        () -> BINDING,
        RetryPolicy.NONE);
  }

  /** {@code shapes} has jq by its name in the configuration, and the rest is the default. */
  public static Protocol protocol(Map<String, String> shapes, boolean othersCharged) {
    return new Protocol(
        shapes.containsKey("request")
            ? RequestWriter.of(shapes.get("request"), false)
            : RequestWriter.byDefault(),
        ReplyRules.of(
            null,
            name ->
                ReplyRules.compile(
                    "provider.reply." + name,
                    shapes.getOrDefault(name, ReplyRules.CALL_DEFAULTS.get(name))),
            shapes.containsKey("others")
                ? new ReplyRules.Others(
                    ReplyRules.compile("provider.reply.others", shapes.get("others")))
                : others(othersCharged)),
        null);
  }

  static ReplyRules.Others others(boolean charged) {
    return charged ? ReplyRules.Others.CHARGED : ReplyRules.Others.NOT_CHARGED;
  }

  private Policies() {}
}
