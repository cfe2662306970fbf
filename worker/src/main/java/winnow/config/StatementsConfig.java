package winnow.config;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.calendar.Cron;
import winnow.file.Inbox;
import winnow.http.Secrets;
import winnow.source.Source;

/** The {@code statements} section: where the bank's word comes from, and by when. */
public final class StatementsConfig {
  private static final String HOURLY = "30 * * * *";
  private static final Duration DEFAULT_EXPECT_WITHIN = Duration.ofDays(7);
  private static final Pattern NOT_HIDDEN = Pattern.compile("(?s)[^.].*");
  private static final List<String> OWN_KEYS = List.of("cron", "inbox", "files", "expect_within");

  private final Section section;
  private final FeedConfig feed;
  private final Pattern fileNames;
  private final @Nullable Cron times;
  private final Optional<Duration> expectWithin;

  StatementsConfig(Section section, ZoneId zone, Clock clock) {
    this.section = section;
    feed = FeedConfig.of(Source.Kind.STATEMENTS, section, OWN_KEYS.toArray(String[]::new));
    if (!OWN_KEYS.containsAll(section.keys())) {
      section.require("url");
    }
    boolean isRead = section.has("url") || section.has("inbox");
    if (!isRead && section.has("cron")) {
      throw section.bad("url", "is required with statements.cron, unless statements.inbox is set");
    }
    Function<String, Cron> cron = line -> Cron.parse(line, zone, clock.instant());
    times = isRead ? section.optional("cron", cron).orElseGet(() -> cron.apply(HOURLY)) : null;
    fileNames = section.optional("files", Pattern::compile).orElse(NOT_HIDDEN);
    expectWithin =
        section
            .optional("expect_within", StatementsConfig::durationOrNever)
            .orElse(Optional.of(DEFAULT_EXPECT_WITHIN));
  }

  private static Optional<Duration> durationOrNever(String text) {
    return text.equals("never") ? Optional.empty() : Optional.of(Section.duration(text));
  }

  /** Empty if there is no feed. Reads the secrets, and tells {@code secrets} of them. */
  Optional<Source> read(Secrets secrets, Clock clock) {
    return section.has("url") ? Optional.of(feed.read(secrets, clock)) : Optional.empty();
  }

  public Optional<Inbox> inbox() {
    return section
        .optional("inbox", section::location)
        .map(location -> new Inbox(location, fileNames));
  }

  /** The names of the files to read in a folder. */
  public Pattern fileNames() {
    return fileNames;
  }

  /** When the inbox and the feed are read. Empty if there is neither. */
  public Optional<Cron> times() {
    return Optional.ofNullable(times);
  }

  /** How soon the bank must say something of a call. Empty if it need not. */
  public Optional<Duration> expectWithin() {
    return expectWithin;
  }

  public void requireForFetch() {
    if (times == null) {
      throw section.bad("url", "is required for --fetch, unless statements.inbox is set");
    }
  }
}
