package winnow.lake.topics;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record as a row of its topic's table.
 *
 * @param text whether its value is UTF-8
 * @param fields the values of its Protobuf columns, by field name
 */
record TopicRow(
    KafkaRecord record, boolean text, Map<String, Object> fields, @Nullable String decodeError) {}
