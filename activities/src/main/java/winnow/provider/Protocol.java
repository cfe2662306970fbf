package winnow.provider;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import okio.ByteString;
import winnow.entry.Entry;
import winnow.jq.Expression;
import winnow.workflows.format.Json;

/** The shapes of the provider's request and reply. The default protocol is just their defaults. */
public record Protocol(
    Expression request,
    Expression accepted,
    Expression refused,
    Expression rejected,
    Expression closed,
    boolean othersCharged) {

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "request", "{user_ids: map(.user_id)}",
          "accepted", ".status == \"Success\" and (.user_ids_with_error // []) == []",
          "refused", ".status == \"Error\"",
          "rejected", ".user_ids_with_error // [] | [] + . | {user_id: .[]}",
          "closed", "false");

  /** {@code shape} gives each expression by its name in the configuration. */
  public static Protocol of(Function<String, Expression> shape, boolean othersCharged) {
    return new Protocol(
        shape.apply("request"),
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
    return name.equals("request")
        ? Expression.compile("provider.request", text, "key", "date")
        : Expression.compile("provider.reply." + name, text, "status");
  }

  public ByteString write(List<Entry> entries, String key, LocalDate date)
      throws Expression.FailedException {
    ArrayNode input = Json.MAPPER.createArrayNode();
    entries.forEach(entry -> input.add(entry.asObject()));
    JsonNode body =
        request.one(
            input, Map.of("key", TextNode.valueOf(key), "date", TextNode.valueOf(date.toString())));
    if (!body.isContainerNode()) {
      throw request.failure("it gave neither an object nor a list");
    }
    return ByteString.encodeUtf8(Json.write(body));
  }

  /**
   * {@code believeEverybody} is for a person who has read a refusal of a whole call, and agrees.
   */
  public Verdict read(Reply reply, List<Entry> call, boolean believeEverybody) {
    return new ReplyClassifier(this, reply, call, believeEverybody).verdict();
  }
}
