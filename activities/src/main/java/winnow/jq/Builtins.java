package winnow.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.JsonQueryFunction;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import net.thisptr.jackson.jq.internal.misc.JsonQueryUtils;
import net.thisptr.jackson.jq.internal.misc.Preconditions;

/** jq's functions: the library's, with those that would lose a digit or never end replaced. */
final class Builtins {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Besides the formats, such as {@code @csv}. */
  private static final Set<String> WRITE_NUMBERS = Set.of("tostring/0", "tojson/0", "join/1");

  private static final String DEFINED_IN_JQ =
      """
      def sort_by(f): [group_by(f)[][]];
      def min_by(f): group_by(f)[0][0];
      def max_by(f): group_by(f)[-1][-1];
      def index($x): indices($x) | .[0];
      def rindex($x): indices($x) | .[-1];
      def _contains($b):
        . as $a
        | if type != ($b | type) then false
          elif type == "object" then
            all($b | keys[]; . as $k | ($a | has($k)) and ($a[$k] | _contains($b[$k])))
          elif type == "array" then all($b[]; . as $x | any($a[]; _contains($x)))
          elif type == "string" then _contains_text($b)
          else . == $b end;
      def contains($b):
        if type == ($b | type) then _contains($b) else _contains_text($b) end;
      .
      """;

  static final Scope SCOPE = Scope.newEmptyScope();

  static {
    BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_6, SCOPE);
    SCOPE.addFunction("_contains_text/1", function("contains/1"));
    replaceForNumbers("floor/0", number -> number.setScale(0, RoundingMode.FLOOR));
    replaceForNumbers("ceil/0", number -> number.setScale(0, RoundingMode.CEILING));
    replaceForNumbers("round/0", number -> number.setScale(0, RoundingMode.HALF_UP));
    replaceForNumbers("length/0", BigDecimal::abs);
    replaceForText("tonumber/0", Builtins::toNumber);
    replaceForText("fromjson/0", Builtins::fromJson);
    SCOPE.addFunction("pow/2", pow(function("pow/2")));
    SCOPE.addFunction("indices/1", indices(function("indices/1")));
    SCOPE.addFunction("setpath/2", setPath(function("setpath/2")));
    SCOPE.addFunction(
        "group_by/1",
        (scope, args, in, path, output, version) ->
            output.emit(groupBy(scope, args.get(0), in), null));
    SCOPE.addFunction("_match_impl/3", Regexes::match);
    SCOPE.addFunction("_sub_impl/3", Regexes::replace);
    try {
      ExpressionParser.compile(DEFINED_IN_JQ, Versions.JQ_1_6)
          .apply(SCOPE, NullNode.instance, unused -> {});
    } catch (JsonQueryException e) {
      throw new IllegalStateException(e);
    }
    SCOPE.getLocalFunctions().forEach(Builtins::meter);
  }

  private static void meter(String name, Function function) {
    if (function instanceof JsonQueryFunction) {
      Expression body = (Expression) SyntaxTree.get(function, "body");
      SyntaxTree.set(function, "body", Rewriter.rewrite(body));
      return;
    }
    boolean writesNumbers = name.startsWith("@") || WRITE_NUMBERS.contains(name);
    SCOPE.addFunction(
        name,
        (scope, args, in, path, output, version) ->
            function.apply(
                scope,
                args,
                writesNumbers ? Decimals.withoutExponents(in) : in,
                path,
                (value, at) -> output.emit(Rewriter.allowed(Rewriter.asDecimal(value)), at),
                version));
  }

  private static Function function(String name) {
    return requireNonNull(SCOPE.getLocalFunctions().get(name), name);
  }

  private static void replaceForNumbers(String name, UnaryOperator<BigDecimal> exact) {
    replace(name, Decimals::isFinite, in -> Decimals.computed(exact.apply(Decimals.of(in))));
  }

  private static void replaceForText(String name, Rewriter.Step exact) {
    replace(name, JsonNode::isTextual, exact);
  }

  /** The library's function keeps the other inputs, so its errors stay the same. */
  private static void replace(String name, Predicate<JsonNode> inputs, Rewriter.Step exact) {
    Function library = function(name);
    SCOPE.addFunction(
        name,
        (scope, args, in, path, output, version) -> {
          if (inputs.test(in)) {
            output.emit(exact.apply(in), null);
          } else {
            library.apply(scope, args, in, path, output, version);
          }
        });
  }

  private static JsonNode toNumber(JsonNode text) throws JsonQueryException {
    String digits = text.textValue().strip();
    if (digits.length() > Decimals.MOST_DIGITS) {
      throw new JsonQueryException("a number is past the limit of 1,000 digits");
    }
    try {
      return Decimals.computed(new BigDecimal(digits));
    } catch (NumberFormatException e) {
      throw new JsonQueryException("%s cannot be parsed as a number", text);
    }
  }

  private static JsonNode fromJson(JsonNode text) throws JsonQueryException {
    try {
      return Documents.ONE_VALUE.readValue(text.textValue());
    } catch (IOException e) {
      throw new JsonQueryException("the text for fromjson " + Documents.problem(e));
    }
  }

  private static Function pow(Function library) {
    return (scope, args, in, path, output, version) -> {
      for (JsonNode power : JsonQueryUtils.applyToArrayNode(args.get(1), scope, in)) {
        for (JsonNode base : JsonQueryUtils.applyToArrayNode(args.get(0), scope, in)) {
          if (Decimals.isFinite(base)
              && base.doubleValue() != 0
              && power.canConvertToExactIntegral()
              && Math.abs(power.doubleValue()) <= Decimals.MOST_DIGITS) {
            BigDecimal result = Decimals.of(base).pow(power.intValue(), MathContext.DECIMAL128);
            output.emit(Decimals.computed(result), null);
          } else {
            List<Expression> both = List.of(constant(base), constant(power));
            library.apply(scope, both, in, path, output, version);
          }
        }
      }
    };
  }

  private static Expression constant(JsonNode value) {
    return (scope, in, path, output, requirePath) -> output.emit(value, null);
  }

  private static Function indices(Function library) {
    return (scope, args, in, path, output, version) -> {
      if (in.isArray()) {
        args.get(0).apply(scope, in, sought -> output.emit(indices(in, sought), null));
      } else {
        library.apply(scope, args, in, path, output, version);
      }
    };
  }

  private static JsonNode indices(JsonNode list, JsonNode sought) {
    JsonNode run = sought.isArray() ? sought : NODES.arrayNode().add(sought);
    ArrayNode found = NODES.arrayNode();
    Meter meter = Meter.current();
    for (int start = 0; !run.isEmpty() && start + run.size() <= list.size(); start++) {
      meter.step();
      int same = 0;
      while (same < run.size()
          && Decimals.ORDER.compare(list.get(start + same), run.get(same)) == 0) {
        same++;
      }
      if (same == run.size()) {
        found.add(start);
      }
    }
    return found;
  }

  private static Function setPath(Function library) {
    return (scope, args, in, path, output, version) -> {
      Expression target = Rewriter.then(args.get(0), Rewriter::allowedPath);
      library.apply(scope, List.of(target, args.get(1)), in, path, output, version);
    };
  }

  private static JsonNode groupBy(Scope scope, Expression key, JsonNode list)
      throws JsonQueryException {
    Preconditions.checkInputType("sort or group_by", list, JsonNodeType.ARRAY);
    Meter meter = Meter.current();
    Map<JsonNode, ArrayNode> groups = new TreeMap<>(Decimals.ORDER);
    long bytes = 0;
    for (JsonNode item : list) {
      ArrayNode keys = NODES.arrayNode();
      Rewriter.collecting(key).apply(scope, item, found -> keys.addAll((ArrayNode) found));
      bytes += meter.allow(keys);
      meter.allow(bytes);
      groups.computeIfAbsent(keys, unused -> NODES.arrayNode()).add(item);
    }
    return NODES.arrayNode().addAll(groups.values());
  }

  private Builtins() {}
}
