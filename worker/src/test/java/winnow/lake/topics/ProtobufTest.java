package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okio.ByteString;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import winnow.lake.SchemaFile;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;

class ProtobufTest extends TopicCase {
  private static String field(int number, String name, String type) {
    return "field { number: " + number + " name: '" + name + "' type: TYPE_" + type + " } ";
  }

  private static ProtobufMessage order(String fields) throws IOException {
    String set =
        """
        file { name: 'shop.proto' package: 'shop' syntax: 'proto3'
          enum_type { name: 'State' value { name: 'NEW' number: 0 } value { name: 'PAID' number: 1 } }
          message_type { name: 'Line' field { number: 1 name: 'sku' type: TYPE_STRING } }
          message_type { name: 'Order' %s } }
        """
            .formatted(fields);
    return new ProtobufMessage.Descriptors(
            TextFormat.parse(set, FileDescriptorSet.class).toByteArray())
        .message("shop.Order");
  }

  private void send(String... hexValues) {
    kafka.send(
        Stream.of(hexValues)
            .map(
                hex ->
                    new ProducerRecord<byte[], byte[]>(
                        topic,
                        0,
                        MONDAY.toEpochMilli(),
                        null,
                        hex == null
                            ? null
                            : ByteString.decodeHex(hex.replace(" ", "")).toByteArray()))
            .toList());
  }

  @Test
  void eachTopLevelFieldIsATypedColumnWithOrWithoutARegistrysFraming() throws IOException {
    kafka.create(topic, 1);
    messages =
        Map.of(
            topic,
            order(
                field(1, "id", "STRING")
                    + field(2, "big", "UINT64")
                    + field(3, "state", "ENUM type_name: '.shop.State'")
                    + field(4, "first", "MESSAGE type_name: '.shop.Line'")
                    + field(5, "counts", "INT32 label: LABEL_REPEATED")
                    + field(6, "price", "DOUBLE")));
    String full = "0a0141 10ffffffffffffffffff01 1801 22030a0178 2a020102 31000000000000f83f";
    send(full, "00 00000007 00" + full, "00 00000007 04 02 00 0a0142 1807", "0a7f", "00", null);

    pass();

    assertThat(
            query(
                "SELECT id, big::HUGEINT, state, first, counts, price, decode_error IS NOT NULL, coalesce(kafka_value, encode(value)) IS NOT NULL FROM $table ORDER BY kafka_offset"))
        .containsExactly(
            "A 18446744073709551615 PAID {\"sku\":\"x\"} [1,2] 1.5 false true",
            "A 18446744073709551615 PAID {\"sku\":\"x\"} [1,2] 1.5 false true",
            "B 0 7 null [] 0.0 false true",
            "null null null null null null true true",
            "null null null null null null true true",
            "null null null null null null false false");
  }

  @Test
  void columnsAreOnlyEverAdded() throws IOException {
    kafka.create(topic, 1);
    messages = Map.of(topic, order(field(2, "id", "STRING")));
    send("120141");
    pass();
    send("0805 120142");

    messages = Map.of(topic, order(field(2, "id", "INT64")));
    assertThatThrownBy(this::pass)
        .hasMessageContaining("change its column id from string to int64");
    messages = Map.of(topic, order(field(1, "cents", "INT64")));
    assertThatThrownBy(this::pass).hasMessageContaining("drop its column id");
    messages = Map.of();
    assertThatThrownBy(this::pass).hasMessageContaining("drop its column id");
    messages = Map.of(topic, order(field(1, "cents", "INT64") + field(2, "id", "STRING")));
    pass();

    assertThat(query("SELECT id, cents FROM $table ORDER BY 1")).containsExactly("A null", "B 5");
    SchemaFile.write(Store.at(folder.toString()));
    assertThat(folder.resolve("schema.sql"))
        .content()
        .containsSubsequence(
            "`decode_error` STRING", "`id` STRING", "`cents` BIGINT", "file://" + table());
  }

  @Test
  void namesThatWouldCollideAreKeptApartAndNeverChange() throws IOException {
    ProtobufMessage message =
        order(
            field(1, "value", "STRING")
                + field(2, "dt", "STRING")
                + field(3, "userId", "INT64")
                + field(4, "userid", "INT64"));
    Catalog first =
        TopicTable.register(Catalog.EMPTY, List.of("a.b", "outcomes"), Map.of("a.b", message));

    Catalog later =
        TopicTable.register(first, List.of("A-b", "a.b", "a_b"), Map.of("a.b", message));

    assertThat(
            Stream.of("a.b", "A-b", "a_b", "outcomes")
                .map(name -> later.topics().get(name).table()))
        .containsExactly("topic_a_b", "topic_a_b_2", "topic_a_b_3", "topic_outcomes");
    assertThat(later.topics().get("a.b").fields())
        .extracting(Catalog.Field::column)
        .containsExactly("value_2", "dt_2", "userid", "userid_2");
  }
}
