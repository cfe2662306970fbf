package winnow.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Set;
import java.util.TreeSet;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;

/** One of jq's operators, made exact for numbers. Other values are left to the library's own. */
record ExactOperator(BinaryOperator library) implements BinaryOperator {
  /**
   * A quotient that never ends keeps more digits than any other result with a fraction, so that
   * {@code 10 / 3 * 3} is 10 again.
   */
  private static final MathContext QUOTIENT = new MathContext(40);

  @Override
  public String image() {
    return library.image();
  }

  @Override
  public JsonNode apply(ObjectMapper mapper, JsonNode left, JsonNode right)
      throws JsonQueryException {
    Meter.current().step();
    return switch (image()) {
      case "==" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) == 0);
      case "!=" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) != 0);
      case "<" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) < 0);
      case "<=" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) <= 0);
      case ">" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) > 0);
      case ">=" -> BooleanNode.valueOf(Decimals.ORDER.compare(left, right) >= 0);
      case "//" -> library.apply(mapper, left, right);
      default ->
          Decimals.isFinite(left) && Decimals.isFinite(right)
              ? Decimals.computed(ofNumbers(Decimals.of(left), Decimals.of(right)))
              : ofOthers(mapper, left, right);
    };
  }

  private BigDecimal ofNumbers(BigDecimal left, BigDecimal right) throws JsonQueryException {
    return switch (image()) {
      case "+" -> rounded(left.add(right));
      case "-" -> rounded(left.subtract(right));
      case "*" -> rounded(left.multiply(right));
      case "/" -> left.divide(divisor(right), QUOTIENT);
      // jq drops the fractions before it takes a remainder.
      case "%" ->
          left.setScale(0, RoundingMode.DOWN)
              .remainder(divisor(right.setScale(0, RoundingMode.DOWN)));
      default -> throw new IllegalStateException("jq has an unknown operator: " + image());
    };
  }

  private static BigDecimal rounded(BigDecimal result) {
    return result.scale() > 0 ? result.round(MathContext.DECIMAL128) : result;
  }

  private static BigDecimal divisor(BigDecimal number) throws JsonQueryException {
    if (number.signum() == 0) {
      throw new JsonQueryException("a number cannot be divided by zero");
    }
    return number;
  }

  private JsonNode ofOthers(ObjectMapper mapper, JsonNode left, JsonNode right)
      throws JsonQueryException {
    if (image().equals("-") && left.isArray() && right.isArray()) {
      Set<JsonNode> removed = new TreeSet<>(Decimals.ORDER);
      right.forEach(removed::add);
      ArrayNode rest = mapper.createArrayNode();
      left.valueStream().filter(item -> !removed.contains(item)).forEach(rest::add);
      return rest;
    }
    if (image().equals("*")) {
      allowRepeat(left, right);
      allowRepeat(right, left);
    }
    JsonNode result = library.apply(mapper, left, right);
    Meter.current().allow(result);
    return result;
  }

  /** Text times a number repeats the text, which must be refused before the memory is taken. */
  private static void allowRepeat(JsonNode text, JsonNode times) {
    if (text.isTextual() && times.isNumber()) {
      Meter.current().allow((long) (Math.max(1, text.textValue().length()) * times.doubleValue()));
    }
  }
}
