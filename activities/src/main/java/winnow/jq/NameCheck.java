package winnow.jq;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.thisptr.jackson.jq.internal.tree.AssignPipeComponent;
import net.thisptr.jackson.jq.internal.tree.BreakExpression;
import net.thisptr.jackson.jq.internal.tree.ForeachExpression;
import net.thisptr.jackson.jq.internal.tree.FormattingFilter;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.FunctionDefinition;
import net.thisptr.jackson.jq.internal.tree.ImportStatement;
import net.thisptr.jackson.jq.internal.tree.LabelPipeComponent;
import net.thisptr.jackson.jq.internal.tree.ReduceExpression;
import net.thisptr.jackson.jq.internal.tree.VariableAccess;
import net.thisptr.jackson.jq.internal.tree.VariableKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.literal.StringLiteral;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ObjectMatcher;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ValueMatcher;

/**
 * Finds a function, variable or label that does not exist, wherever it stands. The library would
 * find it only on reaching it, which may be on the first refusal in production.
 *
 * @param defined what is in scope besides the built-in functions, written as in the messages
 */
record NameCheck(Set<String> defined) {
  /** Throws {@link IllegalArgumentException} with the first unknown name. */
  static void check(Object tree, Set<String> functions, List<String> variables) {
    new NameCheck(functions).with(variables.stream().map(name -> "$" + name).toList()).visit(tree);
  }

  private void visit(Object node) {
    if (node instanceof FunctionDefinition) {
      List<String> parameters =
          SyntaxTree.list(node, "args").stream()
              .map(String::valueOf)
              .map(name -> name.startsWith("$") ? name : name + "/0")
              .toList();
      with(definedBy(node)).with(parameters).visit(SyntaxTree.get(node, "body"));
    } else if (node instanceof ReduceExpression || node instanceof ForeachExpression) {
      visitLoop(node);
    } else {
      checkName(node);
      visitInOrder(SyntaxTree.children(node));
    }
  }

  /** Each part sees what the parts before it define. */
  private void visitInOrder(List<?> parts) {
    NameCheck scope = this;
    for (Object part : parts) {
      scope.visit(part);
      scope = scope.with(definedBy(part));
    }
  }

  /** The loop's variables are seen by its body, but not by its source or its first value. */
  private void visitLoop(Object loop) {
    visit(SyntaxTree.get(loop, "iterExpr"));
    visit(SyntaxTree.get(loop, "initExpr"));
    NameCheck body = with(variablesOf(SyntaxTree.get(loop, "matcher")));
    SyntaxTree.children(loop).forEach(body::visit);
  }

  private void checkName(Object node) {
    if (node instanceof ImportStatement
        || ((node instanceof FunctionCall || node instanceof VariableAccess)
            && SyntaxTree.optional(node, "moduleName") != null)) {
      throw new IllegalArgumentException("modules are not supported");
    } else if (node instanceof FunctionCall) {
      requireFunction(name(node), SyntaxTree.list(node, "args").size());
    } else if (node instanceof FormattingFilter) {
      requireFunction("@" + name(node), 0);
    } else if (node instanceof VariableAccess || node instanceof VariableKeyFieldConstruction) {
      require("$" + name(node));
    } else if (node instanceof BreakExpression) {
      require("label $" + name(node));
    }
  }

  private void requireFunction(String name, int arguments) {
    String function = name + "/" + arguments;
    boolean builtIn = Builtins.SCOPE.getFunction(name, arguments) != null;
    checkArgument(builtIn || defined.contains(function), "Function %s does not exist", function);
  }

  private void require(String name) {
    checkArgument(defined.contains(name), "%s is not defined", name);
  }

  private static Collection<String> definedBy(Object node) {
    Set<String> names = new HashSet<>(functionsOf(node));
    if (node instanceof LabelPipeComponent label) {
      names.add("label $" + label.name);
    } else if (node instanceof AssignPipeComponent binding) {
      names.addAll(variablesOf(binding.matcher));
    }
    return names;
  }

  /** The library parses {@code def f: 1; a | f} as {@code (def f: 1; a) | f}, and f lives on. */
  private static List<String> functionsOf(Object node) {
    return node instanceof FunctionDefinition
        ? List.of(SyntaxTree.get(node, "fname") + "/" + SyntaxTree.list(node, "args").size())
        : SyntaxTree.children(node).stream().flatMap(part -> functionsOf(part).stream()).toList();
  }

  /** The variables that a pattern such as {@code [$a, {$b}]} binds. */
  private static Set<String> variablesOf(Object pattern) {
    Set<String> variables = new HashSet<>();
    if (pattern instanceof ValueMatcher) {
      variables.add("$" + name(pattern));
    } else if (pattern instanceof ObjectMatcher.FieldMatcher
        && SyntaxTree.get(pattern, "dollar").equals(true)) {
      variables.add("$" + ((StringLiteral) SyntaxTree.get(pattern, "name")).value().asText());
    }
    SyntaxTree.children(pattern).forEach(part -> variables.addAll(variablesOf(part)));
    return variables;
  }

  private static String name(Object node) {
    return (String) SyntaxTree.get(node, "name");
  }

  private NameCheck with(Collection<String> names) {
    Set<String> all = new HashSet<>(defined);
    all.addAll(names);
    return new NameCheck(all);
  }
}
