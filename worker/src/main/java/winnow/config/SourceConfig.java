package winnow.config;

import java.time.Clock;
import java.util.Optional;
import winnow.http.Secrets;
import winnow.source.Source;

/** The {@code source} section. */
final class SourceConfig {
  private final Section section;
  private final FeedConfig feed;
  private final boolean confirm;

  SourceConfig(Section section) {
    this.section = section;
    this.feed = FeedConfig.of(Source.Kind.DUE, section, "confirm");
    this.confirm = section.flag("confirm", true);
  }

  /** Empty if the section is not set. Reads the secrets, and tells {@code secrets} of them. */
  Optional<Source> read(Secrets secrets, Clock clock) {
    if (section.keys().isEmpty()) {
      return Optional.empty();
    }
    Source source = feed.read(secrets, clock);
    return Optional.of(confirm ? source : source.withoutConfirming());
  }

  /** Whether there is a source, and it gives the same list whatever the date. */
  boolean isUndated() {
    return section.has("url") && !section.textIfSet("url").contains("{date}");
  }

  void require(String problem) {
    if (!section.has("url")) {
      throw section.bad("url", problem);
    }
  }

  /** A variable that is not set may hold the date, and need not be set for every command. */
  void requireDate(String since) {
    if (isUndated() && !section.textIfSet("url").contains("${")) {
      throw section.bad("url", "needs {date} in it, since " + since);
    }
  }
}
