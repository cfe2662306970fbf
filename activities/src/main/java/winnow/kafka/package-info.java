/** Kafka's clients, made from the {@code kafka} section, for the lake and for events. */
package winnow.kafka;
