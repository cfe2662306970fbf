package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.Store;
import winnow.workflows.format.Text;

/**
 * One mapping of the configuration file. It reads values when asked, and names the key of a bad
 * one.
 */
final class Section {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6}) ?(ms|s|m|h|d)");

  private final Path file;
  private final Map<String, String> environment;
  private final String path;
  private final Map<?, ?> values;

  Section(Path file, Map<String, String> environment, String path, @Nullable Object mapping) {
    this.file = file;
    this.environment = environment;
    this.path = path;
    if (mapping != null && !(mapping instanceof Map<?, ?>)) {
      String what = path.isEmpty() ? "the file" : path;
      throw new ConfigException(
          file + ": " + what + " must hold keys and values, as in `key: value`.");
    }
    this.values = mapping == null ? Map.of() : (Map<?, ?>) mapping;
  }

  Section only(String... known) {
    for (String key : keys()) {
      if (!List.of(known).contains(key)) {
        throw bad(
            Text.line(key, 60), "is not a known key. Known there: " + String.join(", ", known));
      }
    }
    return this;
  }

  List<String> keys() {
    return values.keySet().stream().map(String::valueOf).toList();
  }

  /** Whether the key is written, even with nothing after it. */
  boolean mentions(String key) {
    return values.containsKey(key);
  }

  boolean has(String key) {
    return values.get(key) != null;
  }

  Section section(String key) {
    return new Section(file, environment, name(key), values.get(key));
  }

  List<Section> sections(String key) {
    List<?> items = items(key);
    return IntStream.range(0, items.size())
        .mapToObj(at -> new Section(file, environment, name(key) + "[" + at + "]", items.get(at)))
        .toList();
  }

  void require(String key) {
    if (!has(key)) {
      throw bad(key, "is required");
    }
  }

  /** As written, with any {@code ${NAME}} left in. */
  String raw(String key) {
    require(key);
    return scalar(key, values.get(key));
  }

  String text(String key) {
    return expand(key, raw(key));
  }

  @Nullable String textOrNull(String key) {
    return has(key) ? text(key) : null;
  }

  /** As {@link #text}, but a variable that is not set stays as written. */
  String textIfSet(String key) {
    return replaceVariables(raw(key), name -> environment.getOrDefault(name, "${" + name + "}"));
  }

  /** The values that {@code ${NAME}} brings into this key. */
  List<String> variables(String key) {
    return VARIABLE.matcher(raw(key)).results().map(match -> expand(key, match.group())).toList();
  }

  /** {@code parser} says what is wrong in an {@link IllegalArgumentException}. */
  <T> T get(String key, Function<String, T> parser) {
    return parse(key, raw(key), parser);
  }

  <T> Optional<T> optional(String key, Function<String, T> parser) {
    return has(key) ? Optional.of(get(key, parser)) : Optional.empty();
  }

  <T> List<T> list(String key, Function<String, T> parser) {
    return items(key).stream().map(item -> parse(key, scalar(key, item), parser)).toList();
  }

  /** For a value that an error must not quote. */
  <T> T secret(String key, Function<String, T> parser, String need) {
    try {
      return parser.apply(text(key));
    } catch (IllegalArgumentException e) {
      throw bad(key, need);
    }
  }

  int number(String key, int least, int most, int otherwise) {
    return optional(key, text -> wholeNumber(text, least, most)).orElse(otherwise);
  }

  private static int wholeNumber(String text, int least, int most) {
    int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    checkArgument(
        number >= least && number <= most,
        "it must be a whole number from %s to %s",
        Text.number(least),
        Text.number(most));
    return number;
  }

  boolean flag(String key, boolean otherwise) {
    return optional(key, matching("(?i)true|false", "it must be true or false"))
        .map(Boolean::parseBoolean)
        .orElse(otherwise);
  }

  /** A parser that takes only what matches. {@code need} says what that is. */
  static Function<String, String> matching(String regex, String need) {
    return text -> {
      checkArgument(text.matches(regex), need);
      return text;
    };
  }

  static Duration duration(String text) {
    Matcher match = DURATION.matcher(text);
    checkArgument(
        match.matches() && Long.parseLong(match.group(1)) > 0,
        "it must be a duration above zero, such as 500ms, 30s, 5m, 1h or 2d");
    return Duration.of(
        Long.parseLong(match.group(1)),
        switch (match.group(2)) {
          case "ms" -> ChronoUnit.MILLIS;
          case "s" -> ChronoUnit.SECONDS;
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        });
  }

  /** Relative to the configuration file. */
  Path file(String text) {
    return file.toAbsolutePath().resolveSibling(text).normalize();
  }

  /** An {@code s3://} URL as it is, or else a folder's whole path. */
  String location(String text) {
    return Store.isS3(text) ? text : file(text).toString();
  }

  Path existingFile(String name) {
    checkArgument(Files.isRegularFile(file(name)), "%s does not exist", file(name));
    return file(name);
  }

  static IllegalArgumentException unreadable(Path file, IOException e) {
    return new IllegalArgumentException(
        file + (e instanceof NoSuchFileException ? " does not exist" : " cannot be read"), e);
  }

  String name(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  ConfigException bad(String key, String problem) {
    return new ConfigException(file + ": " + name(key) + " " + problem + ".");
  }

  private <T> T parse(String key, String raw, Function<String, T> parser) {
    try {
      return parser.apply(expand(key, raw));
    } catch (IllegalArgumentException e) {
      String why = Text.line(String.valueOf(e.getMessage()), 400).replaceFirst("\\.$", "");
      throw bad(key, "cannot be \"" + Text.line(raw, 200) + "\": " + why);
    }
  }

  private String expand(String key, String raw) {
    return replaceVariables(raw, name -> variable(key, name));
  }

  private String variable(String key, String name) {
    String value = environment.get(name);
    if (value == null || value.isEmpty()) {
      String state = value == null ? "not set" : "empty";
      throw bad(key, "needs the environment variable " + name + ", which is " + state);
    }
    return value;
  }

  private static String replaceVariables(String raw, UnaryOperator<String> value) {
    return VARIABLE
        .matcher(raw)
        .replaceAll(match -> Matcher.quoteReplacement(value.apply(match.group(1))));
  }

  private String scalar(String key, @Nullable Object value) {
    if (!(value instanceof String text)) {
      throw bad(key, "must be one value. If it starts with { or [, put it in quotes");
    }
    // A shell's ${NAME:-default} would otherwise be sent as it stands.
    if (VARIABLE.matcher(text).replaceAll("").contains("${")) {
      throw bad(key, "has a ${ that is not ${NAME}, with only letters, digits and _ in the name");
    }
    return text;
  }

  private List<?> items(String key) {
    Object value = values.get(key);
    if (value != null && !(value instanceof List<?>)) {
      throw bad(key, "must be a list, as in [a, b]");
    }
    return value == null ? List.of() : (List<?>) value;
  }
}
