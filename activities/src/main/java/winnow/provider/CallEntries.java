package winnow.provider;

import com.google.common.collect.Lists;
import java.util.List;
import winnow.entry.Debit;
import winnow.entry.Entry;

/**
 * The entries of one call, in the order in which {@code provider.request} got them.
 *
 * @param reordered whether the request can be seen to have them in another order. An index in the
 *     reply could then mean either order.
 */
public record CallEntries(List<Debit> debits, boolean reordered) {
  /** For entries that have no debit IDs. */
  public static CallEntries of(List<Entry> entries) {
    return new CallEntries(
        entries.stream().map(entry -> new Debit(entry, null, 1)).toList(), false);
  }

  public List<Entry> entries() {
    return Lists.transform(debits, Debit::entry);
  }

  public int size() {
    return debits.size();
  }
}
