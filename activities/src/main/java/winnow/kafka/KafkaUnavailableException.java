package winnow.kafka;

import java.util.Comparator;
import java.util.Set;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Kafka did not do what was asked. The client's own message is never shown, since it can quote the
 * {@code kafka} settings and so a password.
 */
public final class KafkaUnavailableException extends RuntimeException {
  public KafkaUnavailableException(Throwable failure) {
    this(failure, Set.of());
  }

  /**
   * {@code properties} are the names of those that are set. One that the client blames is named.
   */
  KafkaUnavailableException(Throwable failure, Set<String> properties) {
    super(explain(failure, properties));
  }

  private static String explain(Throwable failure, Set<String> properties) {
    Throwable last = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof AuthenticationException) {
        return "Kafka refused the login or the TLS handshake. Check the kafka settings.";
      } else if (cause instanceof ClassNotFoundException
          || String.valueOf(cause.getMessage()).startsWith("No LoginModule found")) {
        return "A class that the kafka settings name was not found. Check its name, and that its jar is in WINNOW_CLASSPATH.";
      } else if (cause instanceof LoginException) {
        return "Winnow got no token or ticket to log in to Kafka with. Check that the server that gives them is up, and the kafka.sasl settings.";
      } else if (cause instanceof AuthorizationException) {
        return "Kafka denied access. Check the ACLs of Winnow's user.";
      } else if (cause instanceof UnknownTopicOrPartitionException) {
        return "Kafka has no such topic or partition.";
      } else if (cause instanceof OffsetOutOfRangeException) {
        return "Kafka deleted records while they were being read. The next pass says which, and goes on.";
      } else if (cause instanceof RecordTooLargeException) {
        return "The record is larger than Kafka takes. Raise kafka.max.request.size and the topic's max.message.bytes.";
      } else if (cause instanceof org.apache.kafka.common.errors.TimeoutException) {
        return "Kafka did not answer in time. Check the brokers, the topic and kafka.bootstrap.servers.";
      }
      last = cause;
    }
    String said = String.valueOf(last.getMessage());
    return "The Kafka client failed with "
        + last.getClass().getSimpleName()
        + properties.stream()
            .filter(said::contains)
            .max(Comparator.comparing(String::length))
            .map(property -> ". Check kafka." + property + ".")
            .orElse(". Check the kafka settings, and that the brokers' names resolve.");
  }
}
