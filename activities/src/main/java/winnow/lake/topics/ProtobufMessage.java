package winnow.lake.topics;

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
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import winnow.lake.table.Catalog;
import winnow.lake.table.ColumnType;
import winnow.workflows.format.Json;

/** A Protobuf message type from a descriptor set, which decodes values into columns. */
public final class ProtobufMessage {
  /** A schema registry's magic byte and schema ID. */
  private static final int FRAME_BYTES = 5;

  private final Descriptor type;
  private final JsonFormat.Printer printer;

  private ProtobufMessage(Descriptor type, TypeRegistry types) {
    this.type = type;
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
      if (source == null) {
        throw new IllegalArgumentException(
            "it lacks the imported file " + name + ". Make it with protoc --include_imports");
      }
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
      if (type == null) {
        throw new IllegalArgumentException(
            "the descriptors have no such message. Give its name with its package, as in shop.Order");
      }
      return new ProtobufMessage(type, types);
    }
  }

  /** The top-level fields, each with its own name as the name of its column. */
  List<Catalog.Field> fields() {
    return type.getFields().stream()
        .map(
            field ->
                new Catalog.Field(
                    field.getName(), typeName(field), field.getName(), columnType(field)))
        .toList();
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
      case UINT64, FIXED64 -> ColumnType.DECIMAL;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case BOOL -> ColumnType.BOOLEAN;
      case BYTES -> ColumnType.BINARY;
      case STRING, ENUM, MESSAGE, GROUP -> ColumnType.STRING;
    };
  }

  /** The fields' values by name. A field that can tell that it was not set has none then. */
  Map<String, Object> decode(byte[] value) throws IOException {
    DynamicMessage message = DynamicMessage.parseFrom(type, unframed(value));
    Map<String, Object> values = new HashMap<>();
    for (FieldDescriptor field : type.getFields()) {
      if (!field.hasPresence() || message.hasField(field)) {
        values.put(field.getName(), valueOf(message, field));
      }
    }
    return values;
  }

  /** No message starts with a zero byte, so one that does has a schema registry's framing. */
  private static CodedInputStream unframed(byte[] value) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(value);
    if (value.length > 0 && value[0] == 0) {
      in.skipRawBytes(FRAME_BYTES);
      for (int indexes = in.readSInt32(); indexes > 0; indexes--) {
        var unusedPlaceInItsFile = in.readSInt32();
      }
    }
    return in;
  }

  private Object valueOf(DynamicMessage message, FieldDescriptor field) throws IOException {
    if (field.isRepeated()) {
      return listJson(message, field);
    }
    Object value = message.getField(field);
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 -> new BigDecimal(Long.toUnsignedString((Long) value));
      case BYTES -> ((com.google.protobuf.ByteString) value).toByteArray();
      case ENUM -> enumName((EnumValueDescriptor) value);
      case MESSAGE, GROUP -> printer.print((DynamicMessage) value);
      default -> value;
    };
  }

  /** A value that the descriptors do not have yet is given as its number. */
  private static String enumName(EnumValueDescriptor value) {
    return value.getIndex() < 0 ? String.valueOf(value.getNumber()) : value.getName();
  }

  /** JsonFormat prints only whole messages, so this prints one that has no other field. */
  private String listJson(DynamicMessage message, FieldDescriptor field) throws IOException {
    String json =
        printer.print(DynamicMessage.newBuilder(type).setField(field, message.getField(field)));
    return Json.read(json).path(field.getName()).toString();
  }
}
