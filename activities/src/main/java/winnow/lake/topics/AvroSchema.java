package winnow.lake.topics;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Range;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import okio.ByteString;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;
import winnow.lake.table.Catalog;
import winnow.lake.table.ColumnType;

/**
 * A registry's Avro schema, which decodes framed values into columns. It is usually a record. A
 * union has the fields of all its records, and any other type is one field named "value".
 */
final class AvroSchema {
  private static final Range<Instant> YEARS =
      Range.closed(
          Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("9999-12-31T23:59:59.999999999Z"));

  /** A top-level field, and how Avro's value for it becomes a cell. */
  private record Part(Catalog.Field field, UnaryOperator<Object> cell) {}

  /** A field, and the place of its column among those of one topic. */
  private record Placed(int place, UnaryOperator<Object> cell) {}

  private final Schema schema;
  private final GenericData model = model();

  /** The fields of each branch, if the schema is a union, and otherwise one list. */
  private final List<List<Part>> branches;

  AvroSchema(Schema schema) {
    this.schema = schema;
    branches =
        (schema.isUnion() ? schema.getTypes() : List.of(schema)).stream().map(this::parts).toList();
  }

  private static GenericData model() {
    GenericData model = new GenericData().setFastReaderEnabled(false);
    Stream.of(
            new Conversions.DecimalConversion(),
            new TimeConversions.DateConversion(),
            new TimeConversions.TimeMillisConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.TimestampMillisConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.TimestampNanosConversion(),
            new TimeConversions.LocalTimestampMillisConversion(),
            new TimeConversions.LocalTimestampMicrosConversion(),
            new TimeConversions.LocalTimestampNanosConversion())
        .forEach(model::addLogicalTypeConversion);
    return model;
  }

  List<Catalog.Field> fields() {
    return branches.stream().flatMap(List::stream).map(Part::field).distinct().toList();
  }

  /** {@code columns} are the topic's, and have one for each of {@link #fields}. For one thread. */
  Decoder decoder(List<Catalog.Field> columns) {
    AvroReader reader = new AvroReader(schema, model);
    List<List<Placed>> placed = branches.stream().map(parts -> placed(parts, columns)).toList();
    return value -> {
      Object datum = reader.readFramed(value);
      List<Placed> fields = placed.get(schema.isUnion() ? model.resolveUnion(schema, datum) : 0);
      @Nullable Object[] cells = new Object[columns.size()];
      for (int at = 0; at < fields.size(); at++) {
        Object found = datum instanceof IndexedRecord record ? record.get(at) : datum;
        if (found != null) {
          cells[fields.get(at).place()] = fields.get(at).cell().apply(found);
        }
      }
      return cells;
    };
  }

  private static List<Placed> placed(List<Part> parts, List<Catalog.Field> columns) {
    return parts.stream()
        .map(part -> new Placed(part.field().placeIn(columns), part.cell()))
        .toList();
  }

  private List<Part> parts(Schema branch) {
    return switch (branch.getType()) {
      case RECORD ->
          branch.getFields().stream().map(field -> part(field.name(), field.schema())).toList();
      case NULL -> List.of();
      default -> List.of(part("value", branch));
    };
  }

  private Part part(String name, Schema declared) {
    Schema type = withoutNull(declared);
    LogicalType logical = type.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal decimal) {
      int digits = decimal.getPrecision();
      String avroType = "decimal(" + digits + "," + decimal.getScale() + ")";
      return digits > ColumnType.MOST_DIGITS
          ? part(name, avroType, ColumnType.STRING, Object::toString)
          : part(
              name,
              avroType,
              ColumnType.decimal(digits, decimal.getScale()),
              number -> fitting((BigDecimal) number, digits, name));
    }
    if (logical != null && model.getConversionFor(logical) != null) {
      String avroType = logical.getName();
      if (avroType.contains("timestamp")) {
        return part(name, avroType, ColumnType.TIMESTAMP, time -> instant(time, name));
      }
      return avroType.equals("date")
          ? part(name, avroType, ColumnType.DATE, date -> date)
          : part(name, avroType, ColumnType.STRING, Object::toString);
    }
    String avroType = type.getType().getName();
    return switch (type.getType()) {
      case BOOLEAN -> part(name, avroType, ColumnType.BOOLEAN, same -> same);
      case INT -> part(name, avroType, ColumnType.INT, same -> same);
      case LONG -> part(name, avroType, ColumnType.BIGINT, same -> same);
      case FLOAT -> part(name, avroType, ColumnType.FLOAT, same -> same);
      case DOUBLE -> part(name, avroType, ColumnType.DOUBLE, same -> same);
      case STRING, ENUM -> part(name, avroType, ColumnType.STRING, Object::toString);
      case BYTES ->
          part(
              name,
              avroType,
              ColumnType.BINARY,
              bytes -> ByteString.of((ByteBuffer) bytes).toByteArray());
      case FIXED ->
          part(name, avroType, ColumnType.BINARY, fixed -> ((GenericFixed) fixed).bytes());
      case RECORD, ARRAY, MAP, UNION, NULL ->
          part(name, avroType, ColumnType.STRING, model::toString);
    };
  }

  private static Part part(
      String name, String avroType, ColumnType type, UnaryOperator<Object> cell) {
    return new Part(new Catalog.Field(name, null, avroType, name, type), cell);
  }

  /** Every column can be null, so a field that becomes optional keeps its column. */
  private static Schema withoutNull(Schema type) {
    if (!type.isUnion()) {
      return type;
    }
    List<Schema> others = type.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
    return others.size() == 1 ? others.get(0) : type;
  }

  private static BigDecimal fitting(BigDecimal number, int digits, String name) {
    checkArgument(number.precision() <= digits, "The field %s has over %s digits.", name, digits);
    return number;
  }

  private static Instant instant(Object time, String name) {
    Instant instant =
        time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
    checkArgument(YEARS.contains(instant), "The field %s is not in the years 1 to 9999.", name);
    return instant;
  }
}
