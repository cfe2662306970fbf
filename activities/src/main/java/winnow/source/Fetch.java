package winnow.source;

import java.time.Duration;
import java.util.Optional;
import winnow.entry.Feed;

/** One reading of a source's list. It throws {@link SourceException} if the list is not whole. */
public interface Fetch extends Feed {
  /**
   * Makes {@link #forEach} throw now, from another thread, even while the source is silent. An
   * interrupt does so too, but only once the source sends something or times out.
   */
  void stop();

  /** How long in all one page may be put off by a rate limit. The default is an hour. */
  default Fetch waitingAtMost(Duration wait) {
    return this;
  }

  /** After the reading: a field that seems to lead to another page, which was not fetched. */
  default Optional<String> unfollowedField() {
    return Optional.empty();
  }
}
