package winnow.lake.topics;

import org.jspecify.annotations.Nullable;

/**
 * A record as a row of its topic's table.
 *
 * @param text what the column {@code value} holds, in UTF-8
 * @param bytes what the column {@code kafka_value} holds
 * @param cells as a {@link Decoder} gave them
 */
@SuppressWarnings("ArrayRecordComponent") // Copying each value would double the cost of a pass.
record TopicRow(
    KafkaRecord record,
    byte @Nullable [] text,
    byte @Nullable [] bytes,
    @Nullable Object[] cells,
    @Nullable String decodeError) {
  static final @Nullable Object[] NO_CELLS = {};

  static TopicRow of(KafkaRecord record, @Nullable Object[] cells, @Nullable String decodeError) {
    byte[] value = record.value();
    if (value != null && Framing.startsWithZero(value)) {
      // Avro or Protobuf that was decoded is not JSON, even if it looks like it by chance.
      byte[] json = cells.length == 0 ? Framing.json(value) : null;
      return new TopicRow(record, json, value, cells, decodeError);
    }
    return value != null && KafkaRecord.isText(value)
        ? new TopicRow(record, value, null, cells, decodeError)
        : new TopicRow(record, null, value, cells, decodeError);
  }

  @Nullable Object cell(int place) {
    return place < cells.length ? cells[place] : null;
  }
}
