package winnow.lake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.Types.optional;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** A column's type in DDL and in Parquet, and how a Java value is written as it. */
public record ColumnType(Kind kind, int digits, int scale) {
  /** The most digits that a decimal has in Hive, Athena and Trino. */
  public static final int MOST_DIGITS = 38;

  /** Takes a String, or bytes that are known to be UTF-8. */
  public static final ColumnType STRING = new ColumnType(Kind.STRING);

  public static final ColumnType BINARY = new ColumnType(Kind.BINARY);
  public static final ColumnType BOOLEAN = new ColumnType(Kind.BOOLEAN);
  public static final ColumnType INT = new ColumnType(Kind.INT);
  public static final ColumnType BIGINT = new ColumnType(Kind.BIGINT);
  public static final ColumnType FLOAT = new ColumnType(Kind.FLOAT);
  public static final ColumnType DOUBLE = new ColumnType(Kind.DOUBLE);
  public static final ColumnType DATE = new ColumnType(Kind.DATE);

  /** Parquet's INT96, the only form of timestamp that Hive 3 reads. */
  public static final ColumnType TIMESTAMP = new ColumnType(Kind.TIMESTAMP);

  /** Parquet's standard form, which Hive reads from version 4. */
  public static final ColumnType TIMESTAMP_INT64 = new ColumnType(Kind.TIMESTAMP_INT64);

  /** Holds any amount. It is what a catalog of 0.2.0 means by a plain "DECIMAL". */
  public static final ColumnType DECIMAL = decimal(MOST_DIGITS, 18);

  private static final Pattern SIZED_DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_A_DAY = 86_400;

  /** The bytes that a decimal takes, by its digits. */
  private static final int[] DECIMAL_BYTES =
      IntStream.rangeClosed(0, MOST_DIGITS)
          .map(digits -> BigInteger.TEN.pow(digits).toByteArray().length)
          .toArray();

  enum Kind {
    STRING,
    BINARY,
    BOOLEAN,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DATE,
    TIMESTAMP,
    TIMESTAMP_INT64,
    DECIMAL
  }

  private ColumnType(Kind kind) {
    this(kind, 0, 0);
  }

  /** Takes a BigDecimal that fits. */
  public static ColumnType decimal(int digits, int scale) {
    return new ColumnType(Kind.DECIMAL, digits, scale);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static ColumnType named(String name) {
    Matcher sized = SIZED_DECIMAL.matcher(name);
    if (sized.matches()) {
      return decimal(Integer.parseInt(sized.group(1)), Integer.parseInt(sized.group(2)));
    }
    Kind kind = Kind.valueOf(name);
    return kind == Kind.DECIMAL ? DECIMAL : new ColumnType(kind);
  }

  /** Its name in the catalog. */
  @JsonValue
  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "DECIMAL(" + digits + "," + scale + ")" : kind.name();
  }

  /** Its name in Hive and Athena. */
  public String ddl() {
    return kind == Kind.TIMESTAMP_INT64 ? "TIMESTAMP" : toString();
  }

  String trinoDdl() {
    return switch (kind) {
      case STRING -> "VARCHAR";
      case BINARY -> "VARBINARY";
      case FLOAT -> "REAL";
      default -> ddl();
    };
  }

  PrimitiveType parquet(String name) {
    Types.PrimitiveBuilder<PrimitiveType> type =
        switch (kind) {
          case STRING -> optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          case BINARY -> optional(PrimitiveTypeName.BINARY);
          case BOOLEAN -> optional(PrimitiveTypeName.BOOLEAN);
          case INT -> optional(PrimitiveTypeName.INT32);
          case BIGINT -> optional(PrimitiveTypeName.INT64);
          // By default Parquet gives these a newer sort order, and Hive's reader then fails on
          // them.
          case FLOAT -> optional(PrimitiveTypeName.FLOAT).columnOrder(ColumnOrder.typeDefined());
          case DOUBLE -> optional(PrimitiveTypeName.DOUBLE).columnOrder(ColumnOrder.typeDefined());
          case DATE -> optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
          case TIMESTAMP -> optional(PrimitiveTypeName.INT96);
          case TIMESTAMP_INT64 ->
              optional(PrimitiveTypeName.INT64)
                  .as(LogicalTypeAnnotation.timestampType(true, TimeUnit.MILLIS));
          case DECIMAL ->
              optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                  .length(DECIMAL_BYTES[digits])
                  .as(LogicalTypeAnnotation.decimalType(scale, digits));
        };
    return type.named(name);
  }

  void write(Object value, RecordConsumer out) {
    switch (kind) {
      case STRING, BINARY ->
          out.addBinary(
              binary(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value));
      case BOOLEAN -> out.addBoolean((Boolean) value);
      case INT -> out.addInteger((Integer) value);
      case BIGINT -> out.addLong((Long) value);
      case FLOAT -> out.addFloat((Float) value);
      case DOUBLE -> out.addDouble((Double) value);
      case DATE -> out.addInteger((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> out.addBinary(binary(int96((Instant) value)));
      case TIMESTAMP_INT64 -> out.addLong(((Instant) value).toEpochMilli());
      case DECIMAL -> out.addBinary(binary(twosComplement((BigDecimal) value)));
    }
  }

  private static Binary binary(byte[] bytes) {
    return Binary.fromConstantByteArray(bytes);
  }

  /** The nanoseconds of the day in UTC, and then the Julian day. */
  private static byte[] int96(Instant time) {
    long seconds = time.getEpochSecond();
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(Math.floorMod(seconds, SECONDS_A_DAY) * 1_000_000_000L + time.getNano())
        .putInt((int) Math.floorDiv(seconds, SECONDS_A_DAY) + JULIAN_DAY_OF_1970)
        .array();
  }

  /** Big-endian, at full width. */
  private byte[] twosComplement(BigDecimal number) {
    byte[] narrow = number.setScale(scale).unscaledValue().toByteArray();
    byte[] wide = new byte[DECIMAL_BYTES[digits]];
    Arrays.fill(wide, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(narrow, 0, wide, wide.length - narrow.length, narrow.length);
    return wide;
  }
}
