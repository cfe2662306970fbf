package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static winnow.lake.topics.Orders.field;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.lake.SchemaFile;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;

class ProtobufTest extends TopicCase {
  @Test
  void eachTopLevelFieldIsATypedColumnWithOrWithoutARegistrysFraming() throws IOException {
    kafka.create(topic, 1);
    messages =
        Map.of(
            topic,
            Orders.withFields(
                field(1, "id", "STRING")
                    + field(2, "big", "UINT64")
                    + field(3, "state", "ENUM type_name: '.shop.State'")
                    + field(4, "first", "MESSAGE type_name: '.shop.Line'")
                    + field(5, "counts", "INT32 label: LABEL_REPEATED")
                    + field(6, "price", "DOUBLE")));
    String full = "0a0141 10ffffffffffffffffff01 1801 22030a0178 2a020102 31000000000000f83f";
    sendHex(full, "00 00000007 02 02" + full, "00 00000007 02 02 0a0142 1807", "0a7f", "00", null);

    pass();

    assertThat(
            query(
                "SELECT id, big, state, first, counts, price, decode_error IS NOT NULL, coalesce(kafka_value, encode(value)) IS NOT NULL FROM $table ORDER BY kafka_offset"))
        .containsExactly(
            "A 18446744073709551615 PAID {\"sku\":\"x\"} [1,2] 1.5 false true",
            "A 18446744073709551615 PAID {\"sku\":\"x\"} [1,2] 1.5 false true",
            "B 0 7 null [] 0.0 false true",
            "null null null null null null true true",
            "null null null null null null true true",
            "null null null null null null false false");
  }

  @Test
  void aRecordWhoseIndexNamesAnotherMessageIsNotDecoded() throws IOException {
    kafka.create(topic, 1);
    messages = Map.of(topic, Orders.descriptors("").message("shop.Order.Note"));
    sendHex(
        Stream.of("04 02 00", "00", "02 02", "04 02 02", "06 02 00 00", "01")
            .map(indexes -> "00 00000007" + indexes + "0a0141")
            .toArray(String[]::new));

    pass();

    assertThat(query("SELECT text, decode_error, count(*) FROM $table GROUP BY ALL ORDER BY 1"))
        .containsExactly(
            "A null 1", "null Its message index names another message than shop.Order.Note. 5");
  }

  @Test
  void aTimestampIsATimeAndStaysOne() throws IOException {
    kafka.create(topic, 1);
    messages = Map.of(topic, Orders.withFields(field(1, "placed", Orders.TIMESTAMP)));
    sendHex("0a05 083c 10e807", "", "0a0a 08ffffffffffffffff7f");

    pass();

    assertThat(
            query(
                "SELECT epoch_us(placed), decode_error IS NULL FROM $table ORDER BY kafka_offset"))
        .containsExactly("60000001 true", "null true", "null false");
    messages =
        Map.of(topic, Orders.withFields(field(1, "placed", "MESSAGE type_name: '.shop.Line'")));
    assertThatThrownBy(this::pass).hasMessageContaining("column placed from Timestamp to message");
  }

  @Test
  void columnsAreOnlyEverAdded() throws IOException {
    kafka.create(topic, 1);
    messages = Map.of(topic, Orders.withFields(field(2, "id", "STRING")));
    sendHex("120141");
    pass();
    sendHex("0805 120142");

    messages = Map.of(topic, Orders.withFields(field(2, "id", "INT64")));
    assertThatThrownBy(this::pass)
        .hasMessageContaining("change its column id from string to int64");
    messages = Map.of(topic, Orders.withFields(field(1, "cents", "INT64")));
    assertThatThrownBy(this::pass).hasMessageContaining("drop its column id");
    messages = Map.of();
    assertThatThrownBy(this::pass).hasMessageContaining("drop its column id");
    messages =
        Map.of(topic, Orders.withFields(field(1, "cents", "INT64") + field(2, "id", "STRING")));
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
        Orders.withFields(
            field(1, "value", "STRING")
                + field(2, "dt", "STRING")
                + field(3, "userId", "INT64")
                + field(4, "userid", "INT64"));
    Decoding decoding = new Decoding(Map.of("a.b", message), null);
    Catalog first = decoding.register(Catalog.EMPTY, List.of("a.b", "outcomes"));

    Catalog later = decoding.register(first, List.of("A-b", "a.b", "a_b"));

    assertThat(
            Stream.of("a.b", "A-b", "a_b", "outcomes")
                .map(name -> later.topics().get(name).table()))
        .containsExactly("topic_a_b", "topic_a_b_2", "topic_a_b_3", "topic_outcomes");
    assertThat(later.topics().get("a.b").fields())
        .extracting(Catalog.Field::column)
        .containsExactly("value_2", "dt_2", "userid", "userid_2");
  }
}
