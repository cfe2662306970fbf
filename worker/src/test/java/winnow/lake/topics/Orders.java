package winnow.lake.topics;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import java.io.IOException;

/**
 * Descriptors for shop.Order, which is the second message of its file and holds shop.Order.Note.
 */
final class Orders {
  static final String TIMESTAMP = "MESSAGE type_name: '.google.protobuf.Timestamp'";

  static String field(int number, String name, String type) {
    return "field { number: " + number + " name: '" + name + "' type: TYPE_" + type + " } ";
  }

  static ProtobufMessage withFields(String fields) throws IOException {
    return descriptors(fields).message("shop.Order");
  }

  static ProtobufMessage.Descriptors descriptors(String fields) throws IOException {
    String set =
        """
        file { name: 'shop.proto' package: 'shop' syntax: 'proto3'
          dependency: 'google/protobuf/timestamp.proto'
          enum_type { name: 'State' value { name: 'NEW' number: 0 } value { name: 'PAID' number: 1 } }
          message_type { name: 'Line' field { number: 1 name: 'sku' type: TYPE_STRING } }
          message_type { name: 'Order' %s
            nested_type { name: 'Note' field { number: 1 name: 'text' type: TYPE_STRING } } } }
        """
            .formatted(fields);
    return new ProtobufMessage.Descriptors(
        TextFormat.parse(set, FileDescriptorSet.class).toBuilder()
            .addFile(Timestamp.getDescriptor().getFile().toProto())
            .build()
            .toByteArray());
  }

  private Orders() {}
}
