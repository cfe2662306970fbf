package winnow.provider;

import java.util.Map;
import okio.ByteString;

/**
 * What {@code provider.request} made of a call's entries. Each reason is fit for workflow history.
 */
public sealed interface WrittenRequest {
  /**
   * A body that holds every entry.
   *
   * @param reordered whether it can be seen to have the entries in another order
   */
  record Body(ByteString bytes, boolean reordered) implements WrittenRequest {}

  /** It fails on these entries, and not on the others. */
  record SomeEntriesFail(Map<Integer, String> reasonsByPosition) implements WrittenRequest {}

  /**
   * Nothing can be sent.
   *
   * @param detail may quote entries, so it is only for a person who asks
   */
  record Failed(String why, String detail) implements WrittenRequest {}
}
