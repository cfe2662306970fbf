package winnow.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import okio.ByteString;
import winnow.workflows.format.Json;

/** The secrets that this process sends, so that an echo of one can be blanked. */
public final class Secrets {
  /** What stands in a secret's place. */
  public static final String BLANK = "[secret]";

  private static final Pattern SECRET_HEADER =
      Pattern.compile("(?i)auth|key|token|secret|pass|cookie|signature");

  /** Longest first, so that "Bearer x" is not left half blanked. Old tokens stay: a few a day. */
  private final Set<String> known =
      new ConcurrentSkipListSet<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  /** Anything under 4 characters is found in every reply, and is no secret. */
  public void add(String secret) {
    if (secret.length() >= 4) {
      String json = Json.write(secret);
      String escaped = json.substring(1, json.length() - 1);
      for (String form :
          List.of(secret, escaped, escaped.replace("/", "\\/"), URLEncoder.encode(secret, UTF_8))) {
        known.add(form);
        // A reply's bytes are searched one by one, and a letter such as é takes two in UTF-8.
        known.add(new String(form.getBytes(UTF_8), StandardCharsets.ISO_8859_1));
      }
    }
  }

  /** Adds a header or a query parameter, if its name says that it is a secret. */
  public void addNamed(String name, String value) {
    if (SECRET_HEADER.matcher(name).find()) {
      add(value.substring(value.lastIndexOf(' ') + 1));
    }
  }

  public String blank(String text) {
    String blanked = text;
    for (String secret : known) {
      blanked = blanked.replace(secret, BLANK);
    }
    return blanked;
  }

  /** Every other byte stays, whatever the encoding. One at a time, since it copies the reply. */
  public synchronized ByteString blank(ByteString bytes) {
    return known.isEmpty()
        ? bytes
        : ByteString.encodeString(
            blank(bytes.string(StandardCharsets.ISO_8859_1)), StandardCharsets.ISO_8859_1);
  }
}
