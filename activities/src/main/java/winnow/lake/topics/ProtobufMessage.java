package winnow.lake.topics;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Timestamp;
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.util.JsonFormat;
import com.google.protobuf.util.Timestamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.lake.table.Catalog;
import winnow.lake.table.ColumnType;
import winnow.workflows.format.Json;

/** A Protobuf message type from a descriptor set, which decodes values into columns. */
public final class ProtobufMessage {
  private static final ColumnType UNSIGNED_64 = ColumnType.decimal(20, 0);

  private final Descriptor type;

  /** Where the message stands in its file: its place at the top, then in each that holds it. */
  private final List<Integer> indexes = new ArrayList<>();

  private final JsonFormat.Printer printer;

  private ProtobufMessage(Descriptor type, TypeRegistry types) {
    this.type = type;
    for (Descriptor level = type; level != null; level = level.getContainingType()) {
      indexes.add(0, level.getIndex());
    }
    printer =
        JsonFormat.printer()
            .usingTypeRegistry(types)
            .preservingProtoFieldNames()
            .includingDefaultValueFields()
            .omittingInsignificantWhitespace();
  }

  /** All the message types of a descriptor set. */
  public static final class Descriptors {
    private final Map<String, FileDescriptorProto> sources = new HashMap<>();
    private final Map<String, FileDescriptor> built = new HashMap<>();
    private final TypeRegistry types;

    /** Throws {@link IllegalArgumentException} with what is wrong. */
    public Descriptors(byte[] descriptorSet) {
      try {
        List<FileDescriptorProto> files = FileDescriptorSet.parseFrom(descriptorSet).getFileList();
        files.forEach(file -> sources.put(file.getName(), file));
        TypeRegistry.Builder registry = TypeRegistry.newBuilder();
        for (FileDescriptorProto file : files) {
          registry.add(build(file.getName()).getMessageTypes());
        }
        types = registry.build();
      } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
        throw new IllegalArgumentException(
            "it is not a valid descriptor set. Make one with protoc --include_imports --descriptor_set_out",
            e);
      }
    }

    private FileDescriptor build(String name) throws DescriptorValidationException {
      FileDescriptor known = built.get(name);
      if (known != null) {
        return known;
      }
      FileDescriptorProto source = sources.remove(name); // So a cycle of imports ends here too.
      checkArgument(
          source != null,
          "it lacks the imported file %s. Make it with protoc --include_imports",
          name);
      List<FileDescriptor> imports = new ArrayList<>();
      for (String imported : source.getDependencyList()) {
        imports.add(build(imported));
      }
      FileDescriptor file =
          FileDescriptor.buildFrom(source, imports.toArray(FileDescriptor[]::new));
      built.put(name, file);
      return file;
    }

    /** Throws {@link IllegalArgumentException} if there is no such message. */
    public ProtobufMessage message(String fullName) {
      Descriptor type = types.find(fullName);
      checkArgument(
          type != null,
          "the descriptors have no such message. Give its name with its package, as in shop.Order");
      return new ProtobufMessage(type, types);
    }
  }

  /** The top-level fields, each with its own name as the name of its column. */
  List<Catalog.Field> fields() {
    return type.getFields().stream().map(ProtobufMessage::column).toList();
  }

  private static Catalog.Field column(FieldDescriptor field) {
    return new Catalog.Field(
        field.getName(), typeName(field), null, field.getName(), columnType(field));
  }

  /** What this message would do to a column that exists, if it can no longer fill it. */
  Optional<String> changeTo(Catalog.Field column) {
    FieldDescriptor field = type.findFieldByName(column.name());
    if (field == null) {
      return Optional.of("drop its column " + column.column());
    }
    boolean holdsTimes = column.type().equals(ColumnType.TIMESTAMP);
    if (typeName(field).equals(column.protobufType()) && (!holdsTimes || isTimestamp(field))) {
      return Optional.empty();
    }
    String was = holdsTimes ? "Timestamp" : column.protobufType();
    return Optional.of(
        "change its column %s from %s to %s".formatted(column.column(), was, typeName(field)));
  }

  private static boolean isTimestamp(FieldDescriptor field) {
    return field.getType() == FieldDescriptor.Type.MESSAGE
        && field.getMessageType().getFullName().equals(Timestamp.getDescriptor().getFullName());
  }

  private static String typeName(FieldDescriptor field) {
    return (field.isMapField() ? "map " : field.isRepeated() ? "repeated " : "")
        + field.getType().name().toLowerCase(Locale.ROOT);
  }

  private static ColumnType columnType(FieldDescriptor field) {
    if (field.isRepeated()) {
      return ColumnType.STRING;
    }
    return switch (field.getType()) {
      case INT32, SINT32, SFIXED32 -> ColumnType.INT;
      case INT64, SINT64, SFIXED64, UINT32, FIXED32 -> ColumnType.BIGINT;
      case UINT64, FIXED64 -> UNSIGNED_64;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case BOOL -> ColumnType.BOOLEAN;
      case BYTES -> ColumnType.BINARY;
      case MESSAGE -> isTimestamp(field) ? ColumnType.TIMESTAMP : ColumnType.STRING;
      case STRING, ENUM, GROUP -> ColumnType.STRING;
    };
  }

  /**
   * {@code columns} are the topic's, and have one for each of {@link #fields}. A field that can
   * tell that it was not set is null then.
   */
  Decoder decoder(List<Catalog.Field> columns) {
    List<FieldDescriptor> fields = type.getFields();
    int[] places = fields.stream().mapToInt(field -> column(field).placeIn(columns)).toArray();
    return value -> {
      DynamicMessage message = DynamicMessage.parseFrom(type, unframed(value));
      @Nullable Object[] cells = new Object[columns.size()];
      for (int at = 0; at < places.length; at++) {
        FieldDescriptor field = fields.get(at);
        if (!field.hasPresence() || message.hasField(field)) {
          cells[places[at]] = valueOf(message, field, columns.get(places[at]).type());
        }
      }
      return cells;
    };
  }

  /** No message starts with a zero byte, so one that does has a schema registry's framing. */
  private CodedInputStream unframed(byte[] value) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(value);
    if (Framing.startsWithZero(value)) {
      in.skipRawBytes(Framing.BYTES);
      if (!namesThisMessage(in)) {
        throw new IOException(
            "Its message index names another message than " + type.getFullName() + ".");
      }
    }
    return in;
  }

  /** The indexes have their count before them. A count of zero is short for the first message. */
  private boolean namesThisMessage(CodedInputStream in) throws IOException {
    int count = in.readSInt32();
    if (count != indexes.size()) {
      return count == 0 && indexes.equals(List.of(0));
    }
    for (int index : indexes) {
      if (in.readSInt32() != index) {
        return false;
      }
    }
    return true;
  }

  /** The column's type decides, since one that 0.2.0 made for a Timestamp holds its JSON. */
  private Object valueOf(DynamicMessage message, FieldDescriptor field, ColumnType column)
      throws IOException {
    if (field.isRepeated()) {
      return listJson(message, field);
    }
    Object value = message.getField(field);
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 -> new BigDecimal(Long.toUnsignedString((Long) value));
      case BYTES -> ((com.google.protobuf.ByteString) value).toByteArray();
      case ENUM -> enumName((EnumValueDescriptor) value);
      case MESSAGE, GROUP ->
          column.equals(ColumnType.TIMESTAMP)
              ? instant((DynamicMessage) value)
              : printer.print((DynamicMessage) value);
      default -> value;
    };
  }

  private static Instant instant(DynamicMessage message) throws IOException {
    Timestamp time = Timestamps.checkValid(Timestamp.parseFrom(message.toByteString()));
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  /** A value that the descriptors do not have yet is given as its number. */
  private static String enumName(EnumValueDescriptor value) {
    return value.getIndex() < 0 ? String.valueOf(value.getNumber()) : value.getName();
  }

  private String listJson(DynamicMessage message, FieldDescriptor field) throws IOException {
    List<?> items = (List<?>) message.getField(field);
    // JsonFormat is slow, and these common lists do not need it.
    if (items.isEmpty()) {
      return field.isMapField() ? "{}" : "[]";
    } else if (field.getType() == FieldDescriptor.Type.STRING) {
      return Json.write(items);
    }
    // It prints only whole messages, so this prints one that has no other field.
    String json = printer.print(DynamicMessage.newBuilder(type).setField(field, items));
    return Json.read(json).path(field.getName()).toString();
  }
}
