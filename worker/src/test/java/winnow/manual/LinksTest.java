package winnow.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.operations.health.ProblemKind;

/** Links in the manual, the alert rules, messages and comments lead to a page and a heading. */
class LinksTest {
  private static final Path ROOT = Path.of("..");
  private static final Path RUNBOOK = ROOT.resolve("docs/how-to/runbook.md");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern MENTION = Pattern.compile("(\\bdocs/[\\w/-]+\\.md(#[\\w-]+)?)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  private static List<Path> files(String namePattern, String... places) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String place : places) {
      try (Stream<Path> all = Files.walk(ROOT.resolve(place))) {
        all.filter(file -> file.getFileName().toString().matches(namePattern)).forEach(found::add);
      }
    }
    return found;
  }

  /** The first group of each match, outside blocks of code. */
  private static List<String> find(Pattern pattern, Path file) throws IOException {
    String text = Files.readString(file).replaceAll("(?ms)^ *```.*?^ *```", "");
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** As GitHub makes them from headings. */
  private static List<String> anchors(Path page) throws IOException {
    return find(HEADING, page).stream()
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static boolean leadsSomewhere(Path from, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  @Test
  void eachLinkOnAPageLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : files(".*\\.md", "docs", "README.md", "CHANGELOG.md", "CONTRIBUTING.md")) {
      for (String link : find(LINK, page)) {
        if (!leadsSomewhere(page, link)) {
          broken.add(page + ": " + link);
        }
      }
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void eachPageThatAnAlertAMessageOrACommentNamesExists() throws IOException {
    List<String> mentions = new ArrayList<>();
    for (Path file :
        files(
            ".*\\.(java|jte|xml|ya?ml)",
            "deploy",
            "sandbox.yaml",
            "pom.xml",
            "activities/pom.xml",
            "activities/src/main",
            "starter/src/main",
            "worker/src/main",
            "worker/src/test/java",
            "workflows/src/main")) {
      mentions.addAll(find(MENTION, file));
    }

    assertThat(mentions).contains("docs/how-to/runbook.md#ledger");
    for (String mention : mentions) {
      assertThat(leadsSomewhere(ROOT.resolve("README.md"), mention)).as(mention).isTrue();
    }
  }

  /** One alert rule makes its link from the problem's kind. */
  @Test
  void theRunbookHasASectionForEachKindOfProblem() throws IOException {
    assertThat(anchors(RUNBOOK))
        .containsAll(Stream.of(ProblemKind.values()).map(ProblemKind::word).toList())
        .contains("restoring-a-backup");
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    assertThat(find(LINK, ROOT.resolve("README.md")).stream().map(ROOT::resolve))
        .containsAll(files(".*\\.md", "docs", "CHANGELOG.md", "CONTRIBUTING.md"));
  }
}
