package winnow.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.exception.JsonQueryTypeException;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;
import net.thisptr.jackson.jq.internal.tree.ArrayConstruction;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.NegativeExpression;
import net.thisptr.jackson.jq.internal.tree.ObjectConstruction;
import net.thisptr.jackson.jq.internal.tree.RecursionOperator;
import net.thisptr.jackson.jq.internal.tree.StringInterpolation;
import net.thisptr.jackson.jq.internal.tree.Tuple;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.Assignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.ComplexAssignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.UpdateAssignment;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketExtractFieldAccess;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketFieldAccess;
import net.thisptr.jackson.jq.internal.tree.literal.DoubleLiteral;

/** Edits a parsed expression, so that its numbers are exact and it reports to the {@link Meter}. */
final class Rewriter {
  /** From here on, floating point cannot tell a whole number from the next. */
  private static final double INEXACT = 0x1p53;

  /** What is done to each result of an expression. */
  @FunctionalInterface
  interface Step {
    JsonNode apply(JsonNode result) throws JsonQueryException;
  }

  static Expression rewrite(Expression tree) {
    return (Expression) rewriteNode(tree);
  }

  private static Object rewriteNode(Object node) {
    if (node instanceof BinaryOperator operator) {
      return new ExactOperator(operator);
    }
    SyntaxTree.replaceChildren(node, Rewriter::rewriteNode);
    return node instanceof Expression expression ? metered(exact(expression)) : node;
  }

  private static Expression exact(Expression node) {
    if (node instanceof DoubleLiteral) {
      return then(node, Rewriter::asDecimal);
    }
    if (node instanceof NegativeExpression) {
      Expression operand = child(node, "value");
      return (scope, in, path, output, requirePath) ->
          operand.apply(scope, in, value -> output.emit(negated(value), null));
    }
    if (node instanceof StringInterpolation) {
      SyntaxTree.set(
          node,
          "interpolations",
          SyntaxTree.list(node, "interpolations").stream()
              .map(part -> (Pair<?, ?>) part)
              .map(part -> Pair.of(part._1, then((Expression) part._2, Decimals::withoutExponents)))
              .toList());
    }
    if (node instanceof BracketFieldAccess
        && SyntaxTree.optional(node, "startExpr") instanceof Expression index) {
      SyntaxTree.set(node, "startExpr", then(index, Rewriter::refuseInexactSearch));
    }
    return node;
  }

  /** Every loop passes through a call or a generator, and every large value is built here. */
  private static Expression metered(Expression node) {
    if (node instanceof FunctionCall) {
      return (scope, in, path, output, requirePath) -> {
        Meter.current().step();
        node.apply(scope, in, path, output, requirePath);
      };
    }
    if (node instanceof Tuple
        || node instanceof BracketExtractFieldAccess
        || node instanceof RecursionOperator) {
      return then(node, Rewriter::counted);
    }
    if (node instanceof ArrayConstruction list && list.q != null) {
      return collecting(list.q);
    }
    if (node instanceof Assignment
        || node instanceof ComplexAssignment
        || node instanceof UpdateAssignment) {
      SyntaxTree.set(node, "lhs", withAllowedPaths(child(node, "lhs")));
      return then(node, Rewriter::allowed);
    }
    return node instanceof ObjectConstruction || node instanceof StringInterpolation
        ? then(node, Rewriter::allowed)
        : node;
  }

  /** {@code [items]}, which fails as soon as it is too large. */
  static Expression collecting(Expression items) {
    return (scope, in, path, output, requirePath) -> {
      Meter meter = Meter.current();
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      long[] bytes = {0};
      items.apply(
          scope,
          in,
          item -> {
            bytes[0] += meter.allow(item);
            meter.allow(bytes[0]);
            list.add(item);
          });
      output.emit(list, null);
    };
  }

  private static Expression withAllowedPaths(Expression target) {
    return (scope, in, path, output, requirePath) ->
        target.apply(
            scope,
            in,
            path,
            (value, at) -> {
              if (at != null) {
                ArrayNode steps = JsonNodeFactory.instance.arrayNode();
                at.toJsonNode(steps);
                allowedPath(steps);
              }
              output.emit(value, at);
            },
            requirePath);
  }

  /** To set an index fills the list up to it, so {@code .[$id] = 1} could take gigabytes. */
  static JsonNode allowedPath(JsonNode path) {
    for (JsonNode step : path) {
      if (step.isNumber()) {
        Meter.current().allow((long) (step.doubleValue() * Long.BYTES));
      }
    }
    return path;
  }

  /** {@code .[[id]]} searches a list in floating point, in code that cannot be replaced. */
  private static JsonNode refuseInexactSearch(JsonNode index) throws JsonQueryException {
    if (index.isArray() && holdsInexactNumber(index)) {
      throw new JsonQueryException(".[[...]] cannot search for a number past 2^53: use indices");
    }
    return index;
  }

  private static boolean holdsInexactNumber(JsonNode value) {
    return Math.abs(value.doubleValue()) >= INEXACT
        || value.valueStream().anyMatch(Rewriter::holdsInexactNumber);
  }

  /** Turns a floating-point number, from a literal or a function such as sqrt, into a decimal. */
  static JsonNode asDecimal(JsonNode value) throws JsonQueryException {
    return value.isDouble() && Decimals.isFinite(value)
        ? Decimals.computed(value.decimalValue())
        : value;
  }

  private static JsonNode negated(JsonNode value) throws JsonQueryException {
    if (!value.isNumber()) {
      throw new JsonQueryTypeException("%s cannot be negated", value);
    }
    return Decimals.isFinite(value)
        ? Decimals.computed(Decimals.of(value).negate())
        : DoubleNode.valueOf(-value.doubleValue());
  }

  private static JsonNode counted(JsonNode value) {
    Meter.current().step();
    return value;
  }

  static JsonNode allowed(JsonNode value) {
    Meter.current().allow(value);
    return value;
  }

  static Expression then(Expression first, Step step) {
    return (scope, in, path, output, requirePath) ->
        first.apply(
            scope, in, path, (value, at) -> output.emit(step.apply(value), at), requirePath);
  }

  private static Expression child(Expression node, String field) {
    return (Expression) SyntaxTree.get(node, field);
  }

  private Rewriter() {}
}
