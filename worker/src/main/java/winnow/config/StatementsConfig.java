package winnow.config;

import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.calendar.Cron;
import winnow.http.Secrets;
import winnow.source.Source;

/** The {@code statements} section. */
final class StatementsConfig {
  private final Section section;
  private final FeedConfig feed;
  private final @Nullable Cron times;

  StatementsConfig(Section section, ZoneId zone, Clock clock) {
    this.section = section;
    this.feed = FeedConfig.of(Source.Kind.STATEMENTS, section, "cron");
    this.times = BankConfig.fetchTimes(section, zone, clock.instant()).orElse(null);
  }

  /** Empty if there is no feed. Reads the secrets, and tells {@code secrets} of them. */
  Optional<Source> read(Secrets secrets, Clock clock) {
    return section.keys().isEmpty() ? Optional.empty() : Optional.of(feed.read(secrets, clock));
  }

  Optional<Cron> times() {
    return Optional.ofNullable(times);
  }

  void requireForFetch() {
    if (times == null) {
      throw section.bad("url", "is required for --fetch");
    }
  }
}
