package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import winnow.jq.Expression;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.ReplyRules;
import winnow.provider.ReplyRules.Others;
import winnow.provider.RequestWriter;

/** {@code provider.reply} and {@code provider.lookup}: how Winnow learns what came of a call. */
record ReplyConfig(Section provider) {
  ReplyConfig {
    Section reply = provider.section("reply");
    check(reply);
    if (provider.mentions("lookup")) {
      check(
          provider
              .section("lookup")
              .only("url", "body", "next", "reply", "give_up_after")
              .section("reply"));
    } else if (reply.has("submitted")) {
      throw reply.bad("submitted", "needs provider.lookup, which says how to ask for the result");
    }
  }

  private static void check(Section rules) {
    rules.only("submitted", "accepted", "refused", "rejected", "closed", "others");
    if (rules.has("rejected") && !rules.has("others")) {
      throw rules.bad(
          "others",
          "is required with "
              + rules.name("rejected")
              + ". Say whether a refusal leaves the others not_charged or charged");
    }
    var unused = others(rules);
  }

  private static Others others(Section rules) {
    return rules
        .optional("others", text -> others(rules.name("others"), text))
        .orElse(Others.NOT_CHARGED);
  }

  private static Others others(String key, String text) {
    return switch (text.strip()) {
      case "charged" -> Others.CHARGED;
      case "not_charged" -> Others.NOT_CHARGED;
      default -> {
        // jq would take a word such as true, and then every refusal would be a doubt.
        checkArgument(
            !text.matches("[\\w\\s-]*"),
            "it must be not_charged or charged, or jq that gives one of them as text");
        yield new Others(ReplyRules.compile(key, text));
      }
    };
  }

  Protocol protocol(RequestWriter request) {
    Section lookup = provider.section("lookup");
    Duration giveUpAfter =
        lookup.optional("give_up_after", Section::duration).orElse(Duration.ofHours(24));
    return new Protocol(
        request,
        rules(provider.section("reply"), ReplyRules.CALL_DEFAULTS, giveUpAfter),
        provider.mentions("lookup") ? lookup(lookup, giveUpAfter) : null);
  }

  private static Lookup lookup(Section lookup, Duration giveUpAfter) {
    return new Lookup(
        lookup.get("url", text -> Lookup.compile("url", text)),
        lookup.optional("body", text -> Lookup.compile("body", text)).orElse(null),
        lookup.optional("next", text -> Lookup.compile("next", text)).orElse(null),
        rules(lookup.section("reply"), ReplyRules.LOOKUP_DEFAULTS, giveUpAfter),
        giveUpAfter);
  }

  private static ReplyRules rules(
      Section rules, Map<String, String> defaults, Duration giveUpAfter) {
    Function<String, Expression> shape =
        name ->
            rules.has(name) || !defaults.containsKey(name)
                ? rules.get(name, text -> ReplyRules.compile(rules.name(name), text))
                : ReplyRules.compile(rules.name(name), defaults.get(name));
    return ReplyRules.of(
        rules.has("submitted")
            ? new ReplyRules.Pending(shape.apply("submitted"), giveUpAfter)
            : null,
        shape,
        others(rules));
  }
}
