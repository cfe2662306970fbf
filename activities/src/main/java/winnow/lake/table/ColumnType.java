package winnow.lake.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column's type in DDL and in Parquet, and how a Java value is written as it. */
public enum ColumnType {
  /** Takes a String, or bytes that are known to be UTF-8. */
  STRING("STRING", PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType()),
  BINARY("BINARY", PrimitiveTypeName.BINARY, null),
  BOOLEAN("BOOLEAN", PrimitiveTypeName.BOOLEAN, null),
  INT("INT", PrimitiveTypeName.INT32, null),
  BIGINT("BIGINT", PrimitiveTypeName.INT64, null),
  FLOAT("FLOAT", PrimitiveTypeName.FLOAT, null),
  DOUBLE("DOUBLE", PrimitiveTypeName.DOUBLE, null),
  DATE("DATE", PrimitiveTypeName.INT32, LogicalTypeAnnotation.dateType()),
  /** Parquet's INT96, the only form of timestamp that Hive 3 reads. */
  TIMESTAMP("TIMESTAMP", PrimitiveTypeName.INT96, null),
  /** Parquet's standard form, which Hive reads from version 4. */
  TIMESTAMP_INT64(
      "TIMESTAMP",
      PrimitiveTypeName.INT64,
      LogicalTypeAnnotation.timestampType(true, TimeUnit.MILLIS)),
  /** The widest decimal of Hive and Athena. It holds any 64-bit number, signed or not. */
  DECIMAL(
      "DECIMAL(38,18)",
      PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
      LogicalTypeAnnotation.decimalType(ColumnType.DECIMAL_SCALE, 38));

  private static final int DECIMAL_SCALE = 18;
  private static final int DECIMAL_BYTES = 16;
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_A_DAY = 86_400;

  private final String ddl;
  private final PrimitiveTypeName physical;

  @SuppressWarnings("ImmutableEnumChecker") // Parquet's annotations have no mutable state.
  private final @Nullable LogicalTypeAnnotation logical;

  ColumnType(String ddl, PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation logical) {
    this.ddl = ddl;
    this.physical = physical;
    this.logical = logical;
  }

  public String ddl() {
    return ddl;
  }

  PrimitiveType parquet(String name) {
    Types.PrimitiveBuilder<PrimitiveType> type =
        Types.optional(physical).length(this == DECIMAL ? DECIMAL_BYTES : 0).as(logical);
    // By default Parquet gives these a newer sort order, and Hive's reader then fails on them.
    return (this == FLOAT || this == DOUBLE ? type.columnOrder(ColumnOrder.typeDefined()) : type)
        .named(name);
  }

  void write(Object value, RecordConsumer out) {
    switch (this) {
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
      case DECIMAL -> out.addBinary(binary(decimal((BigDecimal) value)));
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

  /** Big-endian two's complement, at full width. */
  private static byte[] decimal(BigDecimal number) {
    byte[] digits = number.setScale(DECIMAL_SCALE).unscaledValue().toByteArray();
    byte[] wide = new byte[DECIMAL_BYTES];
    Arrays.fill(wide, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(digits, 0, wide, DECIMAL_BYTES - digits.length, digits.length);
    return wide;
  }
}
