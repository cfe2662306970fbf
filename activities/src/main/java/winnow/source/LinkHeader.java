package winnow.source;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Link header of RFC 8288, as in {@code </due?page=2>; rel="next", </due>; rel="first"}. */
final class LinkHeader {
  /** A link's target, or one parameter. Either may hold commas and semicolons. */
  private static final Pattern PART =
      Pattern.compile(
          "<(?<target>[^<>]*+)>"
              + "|;\\s*+(?<name>[\\w*-]++)\\s*+=\\s*+"
              + "(?:\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"|(?<bare>[^;,]*+))");

  /** The target of the first link whose relations include {@code next}. */
  static Optional<String> next(List<String> headers) {
    for (String header : headers) {
      String target = "";
      for (Matcher part = PART.matcher(header); part.find(); ) {
        if (part.group("target") != null) {
          target = part.group("target");
        } else if (part.group("name").equalsIgnoreCase("rel")) {
          String value = part.group("quoted") == null ? part.group("bare") : part.group("quoted");
          if (List.of(value.toLowerCase(Locale.ROOT).split("[\\s']+")).contains("next")) {
            return Optional.of(target);
          }
        }
      }
    }
    return Optional.empty();
  }

  private LinkHeader() {}
}
