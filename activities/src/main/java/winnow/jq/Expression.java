package winnow.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import winnow.workflows.format.Text;

/** A jq expression from the configuration. Each run has a {@link TimeLimit} and a size limit. */
public final class Expression {
  /** Its message may quote the data, so only {@link #key} may go to a log or to history. */
  public static final class FailedException extends Exception {
    private final String key;
    private final boolean pastLimit;

    FailedException(String key, String problem, boolean pastLimit) {
      super(key + ": " + Text.line(problem, 300));
      this.key = key;
      this.pastLimit = pastLimit;
    }

    public String key() {
      return key;
    }

    /** Whether it ran out of time or built too large a value. Its message then quotes no data. */
    public boolean isPastLimit() {
      return pastLimit;
    }
  }

  private final String key;
  private final net.thisptr.jackson.jq.Expression query;
  private final Map<String, Function> functions;

  private Expression(
      String key, net.thisptr.jackson.jq.Expression query, Map<String, Function> functions) {
    this.functions = functions;
    this.key = key;
    this.query = query;
  }

  /** Throws {@link IllegalArgumentException}, saying why, if the text is not jq. */
  public static Expression compile(String key, String text, String... variables) {
    return compile(key, text, Set.of(), variables);
  }

  /** {@code functions} names those that {@link #with} will give it, as in {@code hmac/2}. */
  public static Expression compile(
      String key, String text, Set<String> functions, String... variables) {
    try {
      var tree = ExpressionParser.compile(text, Versions.JQ_1_6);
      NameCheck.check(tree, functions, List.of(variables));
      return new Expression(key, Rewriter.rewrite(tree), Map.of());
    } catch (JsonQueryException | IllegalArgumentException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      String problem =
          cause instanceof NumberFormatException
              ? "a whole number is past 2^63, so write it as \"digits\" | tonumber"
              : String.valueOf(cause.getMessage());
      throw new IllegalArgumentException(
          "it is not jq: " + problem.lines().findFirst().orElse(""), e);
    }
  }

  /** A function of the caller's. It says what is wrong in an {@link IllegalArgumentException}. */
  @FunctionalInterface
  public interface Function {
    JsonNode apply(JsonNode input, List<JsonNode> arguments);
  }

  /** The same expression, with these functions by their names. */
  public Expression with(Map<String, Function> own) {
    return new Expression(key, query, own);
  }

  private static net.thisptr.jackson.jq.Function forLibrary(String name, Function function) {
    return (scope, args, in, path, output, version) -> {
      List<JsonNode> values = new ArrayList<>();
      for (var argument : args) {
        int before = values.size();
        argument.apply(scope, in, values::add);
        if (values.size() != before + 1) {
          throw new JsonQueryException("each argument of " + name + " must give one value");
        }
      }
      output.emit(function.apply(in, values), null);
    };
  }

  /** Takes each result of an expression. It may stop it, by throwing {@link #failure}. */
  @FunctionalInterface
  public interface Results {
    void accept(JsonNode result) throws FailedException;
  }

  /** The time that {@code results} takes does not count against the limit. */
  public void run(Input input, Results results) throws FailedException {
    Scope scope = Scope.newChildScope(Builtins.SCOPE);
    input.variables().forEachEntry(scope::setValue);
    functions.forEach((name, function) -> scope.addFunction(name, forLibrary(name, function)));
    try (Meter meter = Meter.start(input.limit())) {
      query.apply(
          scope,
          input.value(),
          result -> {
            JsonNode written = written(result);
            meter.uncounted(() -> handOver(written, results));
          });
    } catch (Stopped stopped) {
      if (stopped.getCause() instanceof FailedException failed) {
        throw failed;
      }
      throw (RuntimeException) requireNonNull(stopped.getCause());
    } catch (Meter.PastLimitException e) {
      throw new FailedException(key, e.problem(), true);
    } catch (StackOverflowError e) {
      throw failure("it calls itself too deeply");
    } catch (JsonQueryException | RuntimeException e) {
      throw failure(Objects.toString(e.getMessage(), e.getClass().getSimpleName()));
    }
  }

  private JsonNode written(JsonNode result) {
    try {
      return Decimals.withoutExponents(result);
    } catch (JsonQueryException e) {
      throw new Stopped(failure(String.valueOf(e.getMessage())));
    }
  }

  private static void handOver(JsonNode result, Results results) {
    try {
      results.accept(result);
    } catch (FailedException | RuntimeException e) {
      throw new Stopped(e);
    }
  }

  /** Carries the caller's own exception out through jq, whose {@code try} must not catch it. */
  private static final class Stopped extends RuntimeException {
    Stopped(Exception cause) {
      super(cause);
    }
  }

  /** Its only result, or a missing node if it has none. */
  public JsonNode one(Input input) throws FailedException {
    List<JsonNode> found = new ArrayList<>(1);
    run(
        input,
        result -> {
          if (!found.isEmpty()) {
            throw failure("it gave several values, where one is needed");
          }
          found.add(result);
        });
    return found.isEmpty() ? MissingNode.getInstance() : found.get(0);
  }

  /** Null, which is what a missing field gives, is false. Nothing else is taken for a boolean. */
  public boolean holds(Input input) throws FailedException {
    JsonNode result = one(input);
    if (!result.isBoolean() && !result.isNull()) {
      throw failure("it gave neither true nor false");
    }
    return result.asBoolean();
  }

  /** Its name in the configuration. */
  public String key() {
    return key;
  }

  public FailedException failure(String problem) {
    return new FailedException(key, problem, false);
  }
}
