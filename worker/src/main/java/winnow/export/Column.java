package winnow.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import winnow.report.Amount;

/** One column of an export: its name, type and description, and its value in a row. */
record Column<T>(String name, Kind kind, Function<T, @Nullable Object> value, String description) {
  /** A type, in Parquet and in DDL. */
  enum Kind {
    STRING,
    BOOLEAN,
    INT,
    BIGINT,
    DATE,
    TIMESTAMP,
    DECIMAL
  }

  /** What 38 digits take. */
  private static final int DECIMAL_BYTES = 16;

  String ddl() {
    String type =
        kind == Kind.DECIMAL
            ? "DECIMAL(" + Amount.PRECISION + "," + Amount.SCALE + ")"
            : kind.name();
    return "`" + name + "` " + type + " COMMENT '" + description + "'";
  }

  PrimitiveType parquet() {
    Types.PrimitiveBuilder<PrimitiveType> type =
        switch (kind) {
          case STRING ->
              Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
          case INT -> Types.optional(PrimitiveTypeName.INT32);
          case BIGINT -> Types.optional(PrimitiveTypeName.INT64);
          case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
          case TIMESTAMP ->
              Types.optional(PrimitiveTypeName.INT64)
                  .as(
                      LogicalTypeAnnotation.timestampType(
                          true, LogicalTypeAnnotation.TimeUnit.MILLIS));
          case DECIMAL ->
              Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                  .length(DECIMAL_BYTES)
                  .as(LogicalTypeAnnotation.decimalType(Amount.SCALE, Amount.PRECISION));
        };
    return type.named(name);
  }

  void write(T row, int index, RecordConsumer out) {
    Object cell = value.apply(row);
    if (cell == null) {
      return;
    }
    out.startField(name, index);
    switch (kind) {
      case STRING -> out.addBinary(Binary.fromConstantByteArray(((String) cell).getBytes(UTF_8)));
      case BOOLEAN -> out.addBoolean((Boolean) cell);
      case INT -> out.addInteger((Integer) cell);
      case BIGINT -> out.addLong((Long) cell);
      case DATE -> out.addInteger((int) ((LocalDate) cell).toEpochDay());
      case TIMESTAMP -> out.addLong(((Instant) cell).toEpochMilli());
      case DECIMAL -> out.addBinary(Binary.fromConstantByteArray(bytes((BigDecimal) cell)));
    }
    out.endField(name, index);
  }

  /** Big-endian two's complement, at full width. */
  private static byte[] bytes(BigDecimal number) {
    byte[] digits = number.setScale(Amount.SCALE).unscaledValue().toByteArray();
    byte[] wide = new byte[DECIMAL_BYTES];
    Arrays.fill(wide, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(digits, 0, wide, DECIMAL_BYTES - digits.length, digits.length);
    return wide;
  }
}
