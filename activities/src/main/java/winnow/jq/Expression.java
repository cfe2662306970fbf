package winnow.jq;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** A jq expression from the configuration. */
public final class Expression {
  /** Loaded on first use, since it takes longer than most commands do. */
  private static final class Builtins {
    static final Scope SCOPE = Scope.newEmptyScope();

    static {
      BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_6, SCOPE);
    }
  }

  /** Its message may quote the data, so only {@link #key} may go to a log or to history. */
  public static final class FailedException extends Exception {
    private final String key;

    FailedException(String key, String problem) {
      super(key + ": " + Text.line(problem, 300));
      this.key = key;
    }

    public String key() {
      return key;
    }
  }

  private final String key;
  private final JsonQuery query;

  private Expression(String key, JsonQuery query) {
    this.key = key;
    this.query = query;
  }

  /** Throws {@link IllegalArgumentException}, saying why, if the text is not jq. */
  public static Expression compile(String key, String text, String... variables) {
    try {
      Expression expression = new Expression(key, JsonQuery.compile(text, Versions.JQ_1_6));
      expression.checkNames(variables);
      return expression;
    } catch (JsonQueryException e) {
      String problem = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
      throw new IllegalArgumentException(
          "it is not jq: " + problem.lines().findFirst().orElse(""), e);
    }
  }

  /**
   * The library finds a misspelled function or variable only when it gets there, so take it there.
   */
  private void checkNames(String... variables) {
    Map<String, JsonNode> values =
        Stream.of(variables).collect(toMap(name -> name, name -> NullNode.instance));
    for (String sample : List.of("{}", "[{}]")) {
      try {
        var unused = one(Json.read(sample), values);
      } catch (FailedException e) {
        Matcher unknown =
            Pattern.compile("Function \\S+ does not exist|\\$\\S+ is not defined")
                .matcher(String.valueOf(e.getMessage()));
        if (unknown.find()) {
          throw new IllegalArgumentException("it is not jq: " + unknown.group(), e);
        }
      }
    }
  }

  /** Takes each result of an expression. It may stop it, by throwing {@link #failure}. */
  @FunctionalInterface
  public interface Results {
    void accept(JsonNode result) throws FailedException;
  }

  public void run(JsonNode input, Map<String, JsonNode> variables, Results results)
      throws FailedException {
    Scope scope = Scope.newChildScope(Builtins.SCOPE);
    variables.forEach(scope::setValue);
    try {
      query.apply(
          scope,
          input,
          result -> {
            try {
              results.accept(result);
            } catch (FailedException | RuntimeException e) {
              throw new Stopped(e);
            }
          });
    } catch (Stopped stopped) {
      if (stopped.getCause() instanceof FailedException failed) {
        throw failed;
      }
      throw (RuntimeException) requireNonNull(stopped.getCause());
    } catch (JsonQueryException | RuntimeException | StackOverflowError e) {
      throw failure(Objects.toString(e.getMessage(), e.getClass().getSimpleName()));
    }
  }

  /** Carries the caller's own exception out through jq, whose {@code try} must not catch it. */
  private static final class Stopped extends RuntimeException {
    Stopped(Exception cause) {
      super(cause);
    }
  }

  /** Its only result, or a missing node if it has none. */
  public JsonNode one(JsonNode input, Map<String, JsonNode> variables) throws FailedException {
    List<JsonNode> found = new ArrayList<>(1);
    run(
        input,
        variables,
        result -> {
          if (!found.isEmpty()) {
            throw failure("it gave several values, where one is needed");
          }
          found.add(result);
        });
    return found.isEmpty() ? MissingNode.getInstance() : found.get(0);
  }

  /** Null, which is what a missing field gives, is false. Nothing else is taken for a boolean. */
  public boolean holds(JsonNode input, Map<String, JsonNode> variables) throws FailedException {
    JsonNode result = one(input, variables);
    if (!result.isBoolean() && !result.isNull()) {
      throw failure("it gave neither true nor false");
    }
    return result.asBoolean();
  }

  public FailedException failure(String problem) {
    return new FailedException(key, problem);
  }
}
