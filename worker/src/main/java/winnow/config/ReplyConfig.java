package winnow.config;

import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.ReplyRules;
import winnow.provider.RequestWriter;

/** {@code provider.reply} and {@code provider.lookup}: how Winnow learns what came of a call. */
final class ReplyConfig {
  private static final String[] KEYS = {
    "submitted", "accepted", "refused", "rejected", "closed", "others"
  };

  private final Section reply;
  private final @Nullable Section lookup;

  ReplyConfig(Section provider) {
    this.reply = checked(provider.section("reply"));
    this.lookup =
        provider.mentions("lookup")
            ? provider.section("lookup").only("url", "body", "next", "reply", "give_up_after")
            : null;
    if (lookup != null) {
      checked(lookup.section("reply"));
    } else if (reply.has("submitted")) {
      throw reply.bad("submitted", "needs provider.lookup, which says how to ask for the result");
    }
  }

  private static Section checked(Section rules) {
    rules.only(KEYS);
    if (rules.has("rejected") && !rules.has("others")) {
      throw rules.bad(
          "others",
          "is required with "
              + rules.name("rejected")
              + ". Say whether a refusal leaves the others not_charged or charged");
    }
    var unused = others(rules);
    return rules;
  }

  private static ReplyRules.Others others(Section rules) {
    return rules
        .optional(
            "others",
            text ->
                switch (text.strip()) {
                  case "charged" -> ReplyRules.Others.CHARGED;
                  case "not_charged" -> ReplyRules.Others.NOT_CHARGED;
                  default -> {
                    // jq would take a word such as true, and then every refusal would be a doubt.
                    if (text.matches("[\\w\\s-]*")) {
                      throw new IllegalArgumentException(
                          "it must be not_charged or charged, or jq that gives one of them as text");
                    }
                    yield ReplyRules.Others.of(rules.name("others"), text);
                  }
                })
        .orElse(ReplyRules.Others.NOT_CHARGED);
  }

  Protocol protocol(RequestWriter request) {
    Function<String, Expression> shape =
        name ->
            reply
                .optional(name, text -> Protocol.compile(name, text))
                .orElseGet(() -> Protocol.byDefault(name));
    if (lookup == null) {
      return new Protocol(request, ReplyRules.of(null, shape, others(reply)), null);
    }
    Duration giveUpAfter =
        lookup.optional("give_up_after", Section::duration).orElse(Duration.ofHours(24));
    return new Protocol(request, rules(reply, shape, giveUpAfter), lookup(lookup, giveUpAfter));
  }

  private static Lookup lookup(Section lookup, Duration giveUpAfter) {
    Section pages = lookup.section("reply");
    Function<String, Expression> shape =
        name ->
            pages.has(name) || name.equals("accepted")
                ? pages.get(name, text -> Lookup.compileReply(name, text))
                : Lookup.compileReply(name, name.equals("rejected") ? "empty" : "false");
    return new Lookup(
        lookup.get("url", text -> Lookup.compile("url", text)),
        lookup.optional("body", text -> Lookup.compile("body", text)).orElse(null),
        lookup.optional("next", text -> Lookup.compile("next", text)).orElse(null),
        rules(pages, shape, giveUpAfter),
        giveUpAfter);
  }

  private static ReplyRules rules(
      Section rules, Function<String, Expression> shape, Duration giveUpAfter) {
    return ReplyRules.of(
        rules.has("submitted")
            ? new ReplyRules.Pending(shape.apply("submitted"), giveUpAfter)
            : null,
        shape,
        others(rules));
  }
}
