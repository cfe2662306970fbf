package winnow.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import winnow.sandbox.Sandbox;
import winnow.testing.Site;

/** Runs each command of docs/tutorial.md, and looks for the lines that the page shows after it. */
class TutorialTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|text)\n(.*?)```");
  private static final Pattern NEW_FILE = Pattern.compile("(?s)cat > (\\S+) <<'EOF'\n(.*?)EOF\n");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final Pattern DOUBT = Pattern.compile("resolve (\\S+) collected --attempt (\\S+)");
  private static final String SANDBOX = "http://127.0.0.1:8750";

  @AutoClose final Sandbox sandbox = new Sandbox(0, 10);
  @AutoClose Site site;

  private final StringBuilder printed = new StringBuilder();
  private final List<Integer> exitCodes = new ArrayList<>();

  @Test
  @Timeout(value = 5, unit = MINUTES, threadMode = SEPARATE_THREAD)
  void eachCommandPrintsWhatThePageShows(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    // The page's sleep moves this clock, which must stay within a minute of Temporal's.
    site.clock = Clock.offset(site.clock, Duration.ofSeconds(-30));
    site.write(
        "winnow.yaml",
        Files.readString(Path.of("../sandbox.yaml"))
            .replace(SANDBOX, sandbox.url())
            .replace("zone: UTC", "zone: " + site.config().calendar().zone()));
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(Path.of("../docs/tutorial.md"))).results().toList();
    assertThat(blocks.get(0).group(2)).contains("cp sandbox.yaml", "winnow sandbox &");

    int start = 0;
    for (MatchResult block : blocks.subList(1, blocks.size())) {
      if (block.group(1).equals("sh")) {
        start = printed.length();
        runScript(block.group(2));
      } else {
        assertThat(printed.substring(start)).containsPattern(inOrder(block.group(2)));
      }
    }

    assertThat(exitCodes)
        .filteredOn(code -> code != 0)
        .as("check, and the doubt")
        .containsExactly(1, 3);
    assertThat(sandbox.summary()).isEqualTo(new Sandbox.Summary(5, 3, 1, 0));
  }

  /** An ellipsis stands for any text on its line, and the page's date for any date. */
  private static String inOrder(String shown) {
    return shown
        .lines()
        .map(
            line ->
                Pattern.quote(line)
                    .replace("…", "\\E.*\\Q")
                    .replace("2027-01-04", "\\E[-\\d]{10}\\Q"))
        .collect(joining("$(?s:.*?)^", "(?m)^", "$"));
  }

  private void runScript(String script) throws IOException {
    NEW_FILE.matcher(script).results().forEach(file -> site.write(file.group(1), file.group(2)));
    for (String line : NEW_FILE.matcher(script).replaceAll("").lines().toList()) {
      List<String> words =
          WORD.matcher(line)
              .results()
              .map(word -> word.group(word.group(1) == null ? 2 : 1))
              .toList();
      switch (words.get(0)) {
        case "winnow" -> winnow(words.stream().skip(1));
        case "curl" -> curl(words);
        case "sleep" ->
            site.clock = Clock.offset(site.clock, Duration.ofSeconds(Long.parseLong(words.get(1))));
        default -> throw new AssertionError("This test cannot run: " + line);
      }
    }
  }

  private void winnow(Stream<String> words) {
    Site.Ran ran = site.winnow(words.map(this::filledIn).toArray(String[]::new));
    printed.append(ran.out());
    exitCodes.add(ran.code());
  }

  private String filledIn(String word) {
    if (word.equals("WORKFLOW") || word.equals("ATTEMPT")) {
      Matcher advice = DOUBT.matcher(printed);
      assertThat(advice.find()).isTrue();
      return advice.group(word.equals("WORKFLOW") ? 1 : 2);
    }
    return word.matches(".*\\.(csv|json)") ? site.folder.resolve(word).toString() : word;
  }

  /** Takes {@code curl -s URL}, with or without {@code > FILE}. */
  private void curl(List<String> words) throws IOException {
    assertThat(words.get(2)).startsWith(SANDBOX);
    try (InputStream in =
        URI.create(words.get(2).replace(SANDBOX, sandbox.url())).toURL().openStream()) {
      String body = new String(in.readAllBytes(), UTF_8);
      if (words.contains(">")) {
        site.write(words.get(4), body);
      } else {
        printed.append(body).append('\n');
      }
    }
  }
}
