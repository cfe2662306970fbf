package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import okhttp3.Headers;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.http.Remote;
import winnow.jq.Documents;
import winnow.jq.Expression;
import winnow.jq.Input;
import winnow.workflows.format.Json;

/**
 * {@code provider.lookup}: how to ask the provider what came of a call, and how to read its answer.
 *
 * @param body null if the look-up is a GET
 * @param next null if the answer has one page
 */
public record Lookup(
    Expression url,
    @Nullable Expression body,
    @Nullable Expression next,
    ReplyRules reply,
    Duration giveUpAfter) {
  private static final ByteString BYTE_ORDER_MARK = ByteString.decodeHex("efbbbf");

  /** The look-up cannot be made or read. The message is fit for workflow history. */
  public static final class FailedException extends Exception {
    private final String detail;

    FailedException(String why) {
      this(why, "");
    }

    private FailedException(String why, String detail) {
      super(why);
      this.detail = detail;
    }

    public Verdict verdict() {
      return new Verdict.Unclear(String.valueOf(getMessage()), detail);
    }
  }

  /** The first page's URL, which may be relative, and what is posted for each page, if anything. */
  public record Request(String url, @Nullable String body) {}

  /** {@code name} is "url", "body" or "next". */
  public static Expression compile(String name, String text) {
    String key = "provider.lookup." + name;
    return name.equals("next")
        ? Expression.compile(key, text, "key", "url", "headers")
        : Expression.compile(key, text, "key", "location");
  }

  /** Whether the text holds an attempt's key, with or without its hyphens. */
  public static boolean hasKey(String text, String key) {
    String lower = text.toLowerCase(Locale.ROOT);
    return lower.contains(key) || lower.contains(key.replace("-", ""));
  }

  /**
   * The look-up of one call.
   *
   * @param callReply the call's 2xx reply, if it had one
   */
  public Request request(String key, @Nullable Reply callReply) throws FailedException {
    String location = callReply == null ? null : callReply.location();
    ObjectNode variables = Json.MAPPER.createObjectNode().put("key", key).put("location", location);
    ByteString json =
        callReply == null || !isJson(callReply.body()) ? ByteString.EMPTY : callReply.body();
    JsonNode target = evaluate(url, json, variables);
    if (!target.isTextual() || target.asText().isEmpty()) {
      throw new FailedException("provider.lookup.url gave no URL for this call.");
    }
    JsonNode posted = body == null ? null : evaluate(body, json, variables);
    if (posted != null && posted.isMissingNode()) {
      throw new FailedException("provider.lookup.body gave nothing for this call.");
    }
    return new Request(target.asText(), posted == null ? null : Json.write(posted));
  }

  /** For a doubt. Only a look-up that names the call's key is sure to be about that call. */
  public Request requestByKey(String key, @Nullable Reply callReply) throws FailedException {
    Request request = request(key, callReply);
    if (!hasKey(request.url() + " " + request.body(), key)) {
      throw new FailedException(
          "A doubt is looked up only by its key, and provider.lookup does not use $key for this call.");
    }
    return request;
  }

  /** The URL of the page after this one, which may be relative. Empty after the last page. */
  public Optional<String> nextUrl(ByteString page, String key, String pageUrl, Headers headers)
      throws FailedException {
    if (next == null) {
      return Optional.empty();
    }
    ObjectNode variables = Json.MAPPER.createObjectNode().put("key", key).put("url", pageUrl);
    variables.set("headers", Remote.asJson(headers));
    JsonNode target = evaluate(next, page, variables);
    if (target.isNull() || target.isMissingNode()) {
      return Optional.empty();
    } else if (!target.isTextual()) {
      throw new FailedException("provider.lookup.next gave neither a URL nor null.");
    }
    return Optional.of(target.asText());
  }

  /** What all the pages of one look-up say of a call. */
  public Verdict read(List<Reply> pages, CallEntries call, boolean allowFullRejection) {
    try {
      return reply.read(asOneReply(pages), call, allowFullRejection);
    } catch (FailedException e) {
      return e.verdict();
    }
  }

  /** A JSON array of the pages, with the status of the first. */
  static Reply asOneReply(List<Reply> pages) throws FailedException {
    Buffer array = new Buffer();
    for (Reply page : pages) {
      ByteString json =
          page.body().startsWith(BYTE_ORDER_MARK)
              ? page.body().substring(BYTE_ORDER_MARK.size())
              : page.body();
      // Each page must be one value by itself, or it could change the meaning of those beside it.
      boolean empty = parse(json, JsonNode::isNull);
      array
          .writeUtf8(array.size() == 0 ? "[" : ",")
          .write(empty ? ByteString.encodeUtf8("null") : json);
    }
    return new Reply(pages.get(0).status(), array.writeUtf8("]").readByteString());
  }

  private static boolean isJson(ByteString bytes) {
    try {
      return parse(bytes, document -> true);
    } catch (FailedException e) {
      return false;
    }
  }

  private static JsonNode evaluate(Expression expression, ByteString json, ObjectNode variables)
      throws FailedException {
    return parse(json, document -> expression.one(new Input(document, variables)));
  }

  private static <T> T parse(ByteString json, Documents.Reader<T> reader) throws FailedException {
    try {
      return Documents.read(json, Reply.MOST_HEAP_MIB, reader);
    } catch (IOException e) {
      throw new FailedException("A page " + Documents.problem(e) + ".");
    } catch (Expression.FailedException e) {
      throw new FailedException(e.key() + " failed.", String.valueOf(e.getMessage()));
    }
  }
}
