package winnow.provider;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.function.Function;
import winnow.jq.Expression;

/**
 * The shapes of the provider's request and reply. The default protocol is just their defaults.
 *
 * @param othersCharged whether a refusal charges the entries that it does not name
 */
public record Protocol(
    RequestWriter request,
    Expression accepted,
    Expression refused,
    Expression rejected,
    Expression closed,
    boolean othersCharged) {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "accepted", ".status == \"Success\" and (.user_ids_with_error // []) == []",
          "refused", ".status == \"Error\"",
          "rejected", ".user_ids_with_error // [] | [] + . | {user_id: .[]}",
          "closed", "false");

  /** {@code shape} gives each expression of the reply by its name in the configuration. */
  public static Protocol of(
      RequestWriter request, Function<String, Expression> shape, boolean othersCharged) {
    return new Protocol(
        request,
        shape.apply("accepted"),
        shape.apply("refused"),
        shape.apply("rejected"),
        shape.apply("closed"),
        othersCharged);
  }

  public static Expression byDefault(String name) {
    return compile(name, requireNonNull(DEFAULTS.get(name)));
  }

  public static Expression compile(String name, String text) {
    return Expression.compile("provider.reply." + name, text, "status");
  }

  /**
   * {@code believeEverybody} is for a person who has read a refusal of a whole call, and agrees.
   */
  public Verdict read(Reply reply, CallEntries call, boolean believeEverybody) {
    return new ReplyClassifier(this, reply, call, believeEverybody).verdict();
  }
}
