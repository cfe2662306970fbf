package winnow.config;

/** The configuration cannot be used. The message names the file and the key. */
public final class ConfigException extends RuntimeException {
  ConfigException(String message) {
    super(message);
  }
}
