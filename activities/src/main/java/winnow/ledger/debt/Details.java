package winnow.ledger.debt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;

/**
 * What a debt would be sent with now.
 *
 * @param problem why it is invalid, if it is
 * @param unlisted whether the source did not list the debt when it was last asked
 */
public record Details(Entry entry, @Nullable String problem, boolean unlisted) {
  public boolean canBeSent() {
    return problem == null && !unlisted;
  }

  /** A copy keeps this, so that its claim can tell whether the details have changed since. */
  public long digest() {
    return Hashing.farmHashFingerprint64()
        .hashString(
            (problem != null) + " " + unlisted + " " + entry.userKey() + " " + entry.fields(),
            UTF_8)
        .asLong();
  }
}
