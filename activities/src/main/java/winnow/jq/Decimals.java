package winnow.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.Map;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.JsonNodeComparator;
import net.thisptr.jackson.jq.internal.misc.JsonNodeUtils;

/** jq's numbers as exact decimals: how they are read, compared and written. */
final class Decimals {
  /** Without a limit, a number as short as 1e999999999 would fill the heap when written out. */
  static final int MOST_DIGITS = 1000;

  /** jq's order of values, in which numbers that differ are never equal. */
  static final Comparator<JsonNode> ORDER =
      new JsonNodeComparator() {
        @Override
        protected int compareNumberNode(JsonNode left, JsonNode right) {
          return isFinite(left) && isFinite(right)
              ? left.decimalValue().compareTo(right.decimalValue())
              : super.compareNumberNode(left, right);
        }
      };

  /** True of every number but jq's {@code nan} and {@code infinite}. */
  static boolean isFinite(JsonNode value) {
    return value.isNumber() && (!value.isDouble() || Double.isFinite(value.doubleValue()));
  }

  /** A finite number, to compute with. */
  static BigDecimal of(JsonNode number) throws JsonQueryException {
    return withinLimit(number.decimalValue());
  }

  /** The result of a computation, with no zeros after its last decimal. */
  static JsonNode computed(BigDecimal value) throws JsonQueryException {
    return written(withinLimit(value).stripTrailingZeros());
  }

  private static BigDecimal withinLimit(BigDecimal value) throws JsonQueryException {
    if (isTooLong(value)) {
      throw new JsonQueryException("a number is past the limit of 1,000 digits");
    }
    return value;
  }

  private static boolean isTooLong(BigDecimal value) {
    return value.scale() > MOST_DIGITS || (long) value.precision() - value.scale() > MOST_DIGITS;
  }

  private static JsonNode written(BigDecimal value) {
    if (value.scale() > 0) {
      return new DecimalNode(new PlainDecimal(value));
    }
    BigInteger whole = value.toBigInteger();
    return whole.bitLength() < Long.SIZE
        ? JsonNodeUtils.asNumericNode(whole.longValue())
        : BigIntegerNode.valueOf(whole);
  }

  /** The same value, in which no number is written with an exponent. Copies only what changes. */
  static JsonNode withoutExponents(JsonNode value) throws JsonQueryException {
    if (value.isFloatingPointNumber()) {
      if (!isFinite(value)) {
        throw new JsonQueryException("it computed nan or infinite, which JSON cannot hold");
      }
      BigDecimal decimal = value.decimalValue();
      return decimal.toString().contains("E") && !isTooLong(decimal) ? written(decimal) : value;
    }
    if (value instanceof ArrayNode list) {
      return withoutExponents(list);
    }
    return value instanceof ObjectNode object && !Documents.isUnread(object)
        ? withoutExponents(object)
        : value;
  }

  private static JsonNode withoutExponents(ArrayNode list) throws JsonQueryException {
    ArrayNode result = list;
    for (int index = 0; index < list.size(); index++) {
      JsonNode item = withoutExponents(list.get(index));
      if (!isSame(item, list.get(index))) {
        result = isSame(result, list) ? JsonNodeFactory.instance.arrayNode().addAll(list) : result;
        result.set(index, item);
      }
    }
    return result;
  }

  private static JsonNode withoutExponents(ObjectNode object) throws JsonQueryException {
    ObjectNode result = object;
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      JsonNode value = withoutExponents(field.getValue());
      if (!isSame(value, field.getValue())) {
        if (isSame(result, object)) {
          result = JsonNodeFactory.instance.objectNode().setAll(object);
        }
        result.set(field.getKey(), value);
      }
    }
    return result;
  }

  @SuppressWarnings("ReferenceEquality") // 5.0E-7 equals 0.00000050, yet is written differently.
  private static boolean isSame(JsonNode one, JsonNode other) {
    return one == other;
  }

  /** Jackson and jq both write a decimal by its {@code toString}, which may use an exponent. */
  private static final class PlainDecimal extends BigDecimal {
    PlainDecimal(BigDecimal value) {
      super(value.unscaledValue(), value.scale());
    }

    @Override
    public String toString() {
      return toPlainString();
    }
  }

  private Decimals() {}
}
