package winnow.provider;

import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;

/**
 * How to read a reply: {@code provider.reply} for a call's own, and {@code provider.lookup.reply}
 * for the pages of a look-up.
 *
 * @param pending null if such a reply never says that the result comes later
 * @param othersCharged whether a refusal charges the entries that it does not name
 */
public record ReplyRules(
    @Nullable Pending pending,
    Expression accepted,
    Expression refused,
    Expression rejected,
    Expression closed,
    boolean othersCharged) {

  /**
   * How a reply says that the result comes later.
   *
   * @param submitted true of such a reply
   * @param giveUpAfter how long the result may take, from the end of the value date
   */
  public record Pending(Expression submitted, Duration giveUpAfter) {}

  /** {@code shape} gives each expression by its name in the configuration. */
  public static ReplyRules of(
      @Nullable Pending pending, Function<String, Expression> shape, boolean othersCharged) {
    return new ReplyRules(
        pending,
        shape.apply("accepted"),
        shape.apply("refused"),
        shape.apply("rejected"),
        shape.apply("closed"),
        othersCharged);
  }

  /**
   * {@code allowFullRejection} lets a reply reject every entry of a large call. Only a person who
   * rechecks one attempt sets it.
   */
  public Verdict read(Reply reply, CallEntries call, boolean allowFullRejection) {
    return new ReplyClassifier(this, reply, call, allowFullRejection).verdict();
  }
}
