package winnow.jq;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import net.thisptr.jackson.jq.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This package sets jackson-jq's private fields, so a new version of it needs a person's look. */
class LibraryInternalsTest {
  @Test
  void theLibraryIsTheVersionWhosePrivateFieldsAreKnown() throws IOException {
    Properties library = new Properties();
    try (InputStream file =
        Scope.class.getResourceAsStream("/META-INF/maven/net.thisptr/jackson-jq/pom.properties")) {
      library.load(file);
    }

    assertThat(library.getProperty("version"))
        .as(
            "jackson-jq has changed, and winnow.jq sets its private fields. Compare its tree classes with Rewriter, NameCheck and"
                + " Builtins, since a new kind of node would escape the limits and the exact numbers. Then change the version here")
        .isEqualTo("1.6.0");
  }

  @ParameterizedTest
  @CsvSource({
    "JsonQueryFunction, body",
    "tree.BreakExpression, name",
    "tree.ForeachExpression, iterExpr initExpr matcher",
    "tree.FormattingFilter, name",
    "tree.FunctionCall, name args moduleName",
    "tree.FunctionDefinition, fname args body",
    "tree.NegativeExpression, value",
    "tree.ReduceExpression, iterExpr initExpr matcher",
    "tree.StringInterpolation, interpolations",
    "tree.VariableAccess, name moduleName",
    "tree.VariableKeyFieldConstruction, name",
    "tree.binaryop.BinaryOperatorExpression, lhs",
    "tree.fieldaccess.BracketFieldAccess, startExpr",
    "tree.matcher.matchers.ObjectMatcher$FieldMatcher, dollar name",
    "tree.matcher.matchers.ValueMatcher, name"
  })
  void eachPrivateFieldThatIsUsedByNameExists(String type, String fields)
      throws ClassNotFoundException {
    assertThat(Class.forName("net.thisptr.jackson.jq.internal." + type))
        .hasDeclaredFields(fields.split(" "));
  }
}
