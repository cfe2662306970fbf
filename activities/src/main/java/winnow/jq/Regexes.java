package winnow.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Version;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.JsonQueryUtils;
import net.thisptr.jackson.jq.internal.misc.OnigUtils;
import net.thisptr.jackson.jq.internal.misc.Preconditions;
import net.thisptr.jackson.jq.internal.misc.UnicodeUtils;
import net.thisptr.jackson.jq.path.Path;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.jspecify.annotations.Nullable;

/**
 * The two functions under jq's {@code test}, {@code match}, {@code capture}, {@code sub} and the
 * rest. They use the library's regex engine and dialect, but give the engine a time limit.
 */
final class Regexes {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** A match or a group, in bytes of UTF-8. A group that took no part starts at -1. */
  private record Span(int start, int end, @Nullable String name) {}

  /** Each match is the whole of it, followed by its groups. */
  private final List<List<Span>> matches = new ArrayList<>();

  private final byte[] text;

  private Regexes(JsonNode input, JsonNode regex, JsonNode flags) throws JsonQueryException {
    Preconditions.checkInputType("a regex", input, JsonNodeType.STRING);
    Preconditions.checkArgumentType("a regex", 1, regex, JsonNodeType.STRING);
    Preconditions.checkArgumentType("a regex", 2, flags, JsonNodeType.STRING, JsonNodeType.NULL);
    text = input.textValue().getBytes(UTF_8);
    OnigUtils.Pattern pattern = new OnigUtils.Pattern(regex.textValue(), flags.textValue());
    Meter meter = Meter.current();
    int from = 0;
    do {
      Matcher matcher = pattern.regex.matcher(text, 0, text.length, Math.max(1, meter.nanosLeft()));
      int found = matcher.search(from, text.length, Option.NONE);
      if (found == Matcher.INTERRUPTED || meter.nanosLeft() <= 0) {
        throw meter.outOfTime();
      }
      if (found < 0) {
        break;
      }
      matches.add(spans(matcher, pattern.names));
      meter.allow(512L * matches.size() * pattern.names.length);
      from = matcher.getEnd() > matcher.getBegin() ? matcher.getEnd() : after(matcher.getEnd());
    } while (pattern.global && from < text.length);
  }

  /** Where the next character starts. */
  private int after(int offset) {
    int next = offset + 1;
    while (next < text.length && (text[next] & 0xC0) == 0x80) {
      next++;
    }
    return next;
  }

  private static List<Span> spans(Matcher matcher, String[] names) {
    List<Span> spans = new ArrayList<>();
    spans.add(new Span(matcher.getBegin(), matcher.getEnd(), null));
    Region groups = matcher.getRegion();
    for (int group = 1; groups != null && group < groups.getNumRegs(); group++) {
      spans.add(new Span(groups.getBeg(group), groups.getEnd(group), names[group]));
    }
    return spans;
  }

  /** {@code _match_impl(regex; flags; only_test)}. */
  static void match(
      Scope scope, List<Expression> args, JsonNode in, Path path, PathOutput out, Version version)
      throws JsonQueryException {
    boolean onlyTest = JsonQueryUtils.applyToArrayNode(args.get(2), scope, in).path(0).asBoolean();
    for (JsonNode flags : JsonQueryUtils.applyToArrayNode(args.get(1), scope, in)) {
      for (JsonNode regex : JsonQueryUtils.applyToArrayNode(args.get(0), scope, in)) {
        Regexes found = new Regexes(in, regex, flags);
        out.emit(onlyTest ? BooleanNode.valueOf(!found.matches.isEmpty()) : found.asJson(), null);
      }
    }
  }

  /** {@code _sub_impl(regex; replacement; flags)}. */
  static void replace(
      Scope scope, List<Expression> args, JsonNode in, Path path, PathOutput out, Version version)
      throws JsonQueryException {
    for (JsonNode regex : JsonQueryUtils.applyToArrayNode(args.get(0), scope, in)) {
      for (JsonNode flags : JsonQueryUtils.applyToArrayNode(args.get(2), scope, in)) {
        out.emit(new Regexes(in, regex, flags).replaced(scope, args.get(1)), null);
      }
    }
  }

  private JsonNode asJson() {
    int[] characters = UnicodeUtils.UTF8CharIndex(text);
    ArrayNode all = NODES.arrayNode();
    for (List<Span> match : matches) {
      ArrayNode captures = describe(all.addObject(), match.get(0), characters).putArray("captures");
      for (Span group : match.subList(1, match.size())) {
        describe(captures.addObject(), group, characters).put("name", group.name());
      }
    }
    return all;
  }

  private ObjectNode describe(ObjectNode json, Span span, int[] characters) {
    boolean absent = span.start() < 0;
    return json.put("offset", absent ? -1 : characters[span.start()])
        .put("length", absent ? 0 : characters[span.end()] - characters[span.start()])
        .put("string", textOf(span));
  }

  private JsonNode replaced(Scope scope, Expression replacement) throws JsonQueryException {
    StringBuilder result = new StringBuilder();
    int from = 0;
    for (List<Span> match : matches) {
      ObjectNode captures = NODES.objectNode();
      match.stream()
          .filter(group -> group.name() != null)
          .forEach(group -> captures.put(group.name(), textOf(group)));
      ArrayNode given = JsonQueryUtils.applyToArrayNode(replacement, scope, captures);
      if (given.size() != 1) {
        throw new JsonQueryException("the replacement in sub or gsub must give one value");
      }
      result.append(between(from, match.get(0).start()));
      result.append(Decimals.withoutExponents(given.get(0)).asText());
      Meter.current().allow(result.length());
      from = match.get(0).end();
    }
    return TextNode.valueOf(result + between(from, text.length));
  }

  private @Nullable String textOf(Span span) {
    return span.start() < 0 ? null : between(span.start(), span.end());
  }

  private String between(int start, int end) {
    return new String(text, start, end - start, UTF_8);
  }
}
