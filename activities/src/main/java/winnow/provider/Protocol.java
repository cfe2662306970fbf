package winnow.provider;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;

/**
 * The shapes of the provider's request and reply. The default protocol is just their defaults.
 *
 * @param lookup null unless the provider can be asked what came of a call
 */
public record Protocol(RequestWriter request, ReplyRules reply, @Nullable Lookup lookup) {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "accepted", ".status == \"Success\" and (.user_ids_with_error // []) == []",
          "refused", ".status == \"Error\"",
          "rejected", ".user_ids_with_error // [] | [] + . | {user_id: .[]}",
          "closed", "false");

  public static Expression byDefault(String name) {
    return compile(name, requireNonNull(DEFAULTS.get(name)));
  }

  public static Expression compile(String name, String text) {
    return Expression.compile("provider.reply." + name, text, "status");
  }

  /**
   * {@code allowFullRejection} lets a reply reject every entry of a large call. Only a person who
   * rechecks one attempt sets it.
   */
  public Verdict read(Reply reply, CallEntries call, boolean allowFullRejection) {
    return this.reply.read(reply, call, allowFullRejection);
  }
}
