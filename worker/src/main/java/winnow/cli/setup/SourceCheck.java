package winnow.cli.setup;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.collection.StatementFeed;
import winnow.config.Config;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.source.Fetch;
import winnow.source.Source;
import winnow.workflows.format.Text;

/** Reads today's list and the statements feed for {@code winnow check}, and records nothing. */
final class SourceCheck {
  /** A person is waiting, so a rate limit is waited out for less long than by a worker. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private final Config config;
  private final Multiset<String> problems = HashMultiset.create();
  private int entries;
  private @Nullable Entry firstValid;

  SourceCheck(Config config) {
    this.config = config;
  }

  String fetchDue(Source source) {
    Fetch fetch = source.due(config.today()).waitingAtMost(LONGEST_WAIT);
    fetch.forEach(element -> count(config.entryRules().check(++entries, element)));
    String found =
        Text.entries(entries)
            + " due today, "
            + Text.number(problems.size())
            + " invalid"
            + commonestProblem();
    if (problems.size() > entries / 2) {
      throw new CheckFailedException(found);
    }
    return found
        + fetch
            .whyIncomplete()
            .map(why -> "%nWarning: each list would be held for review. %s".formatted(why))
            .or(() -> fetch.unfollowedField().map(SourceCheck::nextPageWarning))
            .orElse("");
  }

  private void count(EntryRules.Checked checked) {
    if (checked.problem() != null) {
      problems.add(checked.problem());
    } else if (firstValid == null) {
      firstValid = checked.entry();
    }
  }

  Optional<Entry> firstValidEntry() {
    return Optional.ofNullable(firstValid);
  }

  private String commonestProblem() {
    return problems.elementSet().stream()
        .max(Comparator.comparingInt(problems::count))
        .map(
            commonest ->
                ". For %s of them, %s. See %s."
                    .formatted(
                        Text.number(problems.count(commonest)), commonest, keyFor(commonest)))
        .orElse("");
  }

  /** The key of the configuration that is likeliest to mend it. */
  private String keyFor(String problem) {
    if (problem.contains("UUID")) {
      return "ids.pattern";
    }
    return Stream.of("ids.pattern", "amount_unit", "provider.request")
        .filter(problem::contains)
        .findFirst()
        .orElse(config.sourceEntriesKey());
  }

  private static String nextPageWarning(String field) {
    return "%nWarning: only one page was read, but its field %s looks like a next page. Unless source.next leads there, the users on later pages are not collected."
        .formatted(field);
  }

  /** Reads the feed's lines since yesterday. */
  String readStatements(Source feed) {
    AtomicInteger lines = new AtomicInteger();
    Fetch fetch = feed.due(config.today().minusDays(1)).waitingAtMost(LONGEST_WAIT);
    new StatementFeed(fetch, config.calendar().zone())
        .statement()
        .statement()
        .read(line -> lines.incrementAndGet());
    return Text.count(lines.get(), "line")
        + " since yesterday"
        + fetch
            .unfollowedField()
            .map(
                field ->
                    ". Its field "
                        + field
                        + " looks like a next page, which only statements.next would fetch")
            .orElse("");
  }
}
