package winnow.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.config.ConfigException;
import winnow.testing.Site;

/** Learns the keys from the error for an unknown one, which lists those of its section. */
class ConfigurationPageTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z0-9_.]+)` \\|");
  private static final Pattern KNOWN =
      Pattern.compile("unknown is not a known key. Known there: (.*)\\.");

  /** The page has these once, though several sections take them. */
  private static final String CREDENTIALS =
      "^(provider|source|statements|lake\\.registry)\\.(?=headers|oauth2|tls|sign)";

  @TempDir Path folder;

  private final Set<String> keys = new TreeSet<>();

  @Test
  void thePageHasOneRowForEachKeyAndNoOther() throws IOException {
    collectKeys("", "https://source.example");
    collectKeys("source.", "jdbc:sqlite:billing.db");
    String page = Files.readString(Path.of("../docs/reference/configuration.md"));

    assertThat(ROW.matcher(page).results().map(row -> row.group(1)))
        .containsExactlyInAnyOrderElementsOf(keys);
  }

  private void collectKeys(String prefix, String sourceUrl) {
    List<String> inside =
        prefix.equals("provider.lookup.reply.") ? List.of() : keysUnder(prefix, sourceUrl);
    if (inside.isEmpty()) {
      keys.add(prefix.replaceFirst(CREDENTIALS, "").replaceFirst("\\.$", ""));
    }
    inside.forEach(key -> collectKeys(prefix + key + ".", sourceUrl));
  }

  private List<String> keysUnder(String prefix, String sourceUrl) {
    try (Site site = new Site(folder)) {
      site.set("source.url", sourceUrl)
          .set("lake.url", "lake")
          .set("statements.url", "https://bank.example");
      if (prefix.equals("notify.")) {
        site.set("notify", List.of(Map.of("unknown", "1")));
      } else if (prefix.equals("source.")) {
        site.set("source.unknown", "1"); // Its keys depend on its URL, so that stays.
      } else {
        site.set(prefix.replaceFirst("\\.$", ""), null).set(prefix + "unknown", "1");
      }
      var unused = site.config();
      return List.of();
    } catch (ConfigException e) {
      return KNOWN
          .matcher(e.getMessage())
          .results()
          .flatMap(known -> Pattern.compile(", ").splitAsStream(known.group(1)))
          .toList();
    }
  }
}
