package winnow.lake.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import winnow.workflows.format.Json;

/** A small JSON file in the lake that any number of writers change without losing an update. */
public record JsonFile<T>(Store store, String key, Class<T> type) {
  private static final int MOST_TRIES = 100;
  private static final long LONGEST_PAUSE_MILLIS = 500;

  private static final ObjectMapper MAPPER =
      Json.MAPPER
          .copy()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** The file's value, and the version that had it. */
  public record Seen<T>(T value, String version) {}

  public String url() {
    return store.url() + "/" + key;
  }

  public Optional<Seen<T>> see() {
    return store.read(key).map(found -> new Seen<>(parse(found.text()), found.version()));
  }

  public Optional<T> read() {
    return see().map(Seen::value);
  }

  /** Writes the value if the file is still as it was seen. */
  @CanIgnoreReturnValue
  public boolean replace(Seen<T> seen, T value) {
    return store.write(key, content(value), seen.version());
  }

  /**
   * Applies a change to the newest value, and returns the result. The change may be applied to its
   * own result, if the answer to a write is lost, and must then leave it as it is.
   */
  @CanIgnoreReturnValue
  public T update(T ifAbsent, UnaryOperator<T> change) {
    return retrying(known -> change.apply(known.orElse(ifAbsent)));
  }

  /** The same, for a file that must exist. */
  @CanIgnoreReturnValue
  public T update(UnaryOperator<T> change) {
    return retrying(known -> change.apply(known.orElseThrow()));
  }

  private T retrying(Function<Optional<T>, T> change) {
    for (int tries = 1; tries <= MOST_TRIES; tries++) {
      Optional<Seen<T>> seen = see();
      Optional<T> before = seen.map(Seen::value);
      T after = change.apply(before);
      if (before.equals(Optional.of(after))
          || store.write(key, content(after), seen.map(Seen::version).orElse(null))) {
        return after;
      }
      long pause =
          ThreadLocalRandom.current().nextLong(Math.min(10L * tries, LONGEST_PAUSE_MILLIS));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
    }
    throw new LakeException(
        url() + " was changed by others " + MOST_TRIES + " times in a row. Try again.");
  }

  private Content content(T value) {
    try {
      return Content.of(MAPPER.writeValueAsString(value) + "\n");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private T parse(String text) {
    try {
      return MAPPER.readValue(text, type);
    } catch (JsonProcessingException e) {
      throw new LakeException(
          url() + " is not as Winnow wrote it. Restore it from a backup or an earlier version.", e);
    }
  }
}
