package winnow.workflows.format;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** An enum whose constants are spelled in lower case in JSON, in the ledger and in commands. */
public interface LowercaseEnum {
  String name();

  @JsonValue
  default String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E> & LowercaseEnum> E of(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
  }

  /** For a word that somebody typed. */
  static <E extends Enum<E> & LowercaseEnum> Optional<E> find(Class<E> type, String word) {
    return Stream.of(type.getEnumConstants()).filter(known -> known.word().equals(word)).findAny();
  }
}
