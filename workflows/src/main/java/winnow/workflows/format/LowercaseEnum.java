package winnow.workflows.format;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An enum whose constants are spelled in lower case in JSON, in the ledger and in commands. */
public interface LowercaseEnum {
  /** Each enum's constants by their words, since every row that is read looks some up. */
  ClassValue<Map<String, Object>> BY_WORD =
      new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
          return Stream.of(type.getEnumConstants())
              .collect(toUnmodifiableMap(one -> ((LowercaseEnum) one).word(), one -> one));
        }
      };

  String name();

  @JsonValue
  default String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E> & LowercaseEnum> E of(Class<E> type, String word) {
    Object constant = BY_WORD.get(type).get(word);
    if (constant == null) {
      throw new IllegalArgumentException(type.getSimpleName() + " has no word " + word);
    }
    return type.cast(constant);
  }

  /** For a word that somebody typed. */
  static <E extends Enum<E> & LowercaseEnum> Optional<E> find(Class<E> type, String word) {
    return Optional.ofNullable(BY_WORD.get(type).get(word)).map(type::cast);
  }
}
