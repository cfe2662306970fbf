package winnow.provider;

import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;
import winnow.jq.Input;

/**
 * How to read a reply: {@code provider.reply} for a call's own, and {@code provider.lookup.reply}
 * for the pages of a look-up.
 *
 * @param pending null if such a reply never says that the result comes later
 */
public record ReplyRules(
    @Nullable Pending pending,
    Expression accepted,
    Expression refused,
    Expression rejected,
    Expression closed,
    Others others) {
  /** For the expressions that {@code provider.reply} leaves out. */
  public static final Map<String, String> CALL_DEFAULTS =
      Map.of(
          "accepted",
          ".status == \"Success\" and (.user_ids_with_error // []) == []",
          "refused",
          ".status == \"Error\"",
          "rejected",
          ".user_ids_with_error // [] | [] + . | {user_id: .[]}",
          "closed",
          "false");

  /** The same for {@code provider.lookup.reply}, which must have {@code accepted}. */
  public static final Map<String, String> LOOKUP_DEFAULTS =
      Map.of("refused", "false", "rejected", "empty", "closed", "false");

  /** Throws {@link IllegalArgumentException}, saying why, if the text is not jq. */
  public static Expression compile(String key, String text) {
    return Expression.compile(key, text, "status");
  }

  /**
   * How a reply says that the result comes later.
   *
   * @param submitted true of such a reply
   * @param giveUpAfter how long the result may take, from the end of the value date
   */
  public record Pending(Expression submitted, Duration giveUpAfter) {}

  /** What a refusal did to the entries that it does not name. */
  public record Others(Expression word) {
    public static final Others CHARGED = new Others(compile("others", "\"charged\""));
    public static final Others NOT_CHARGED = new Others(compile("others", "\"not_charged\""));

    boolean areNeverCharged() {
      return equals(NOT_CHARGED);
    }

    boolean areCharged(Input input) throws Expression.FailedException {
      return switch (word.one(input).asText()) {
        case "charged" -> true;
        case "not_charged" -> false;
        default -> throw word.failure("it gave neither \"charged\" nor \"not_charged\"");
      };
    }
  }

  /** {@code shape} gives each expression by its name in the configuration. */
  public static ReplyRules of(
      @Nullable Pending pending, Function<String, Expression> shape, Others others) {
    return new ReplyRules(
        pending,
        shape.apply("accepted"),
        shape.apply("refused"),
        shape.apply("rejected"),
        shape.apply("closed"),
        others);
  }

  /**
   * {@code allowFullRejection} lets a reply reject every entry of a large call. Only a person who
   * rechecks one attempt sets it.
   */
  public Verdict read(Reply reply, CallEntries call, boolean allowFullRejection) {
    return new ReplyClassifier(this, reply, call, allowFullRejection).verdict();
  }
}
