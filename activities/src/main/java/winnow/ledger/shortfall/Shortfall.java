package winnow.ledger.shortfall;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.store.ShortfallCause;

/**
 * What a collection date may have failed to collect, and no person has seen yet.
 *
 * @param entries how many for each cause. A large count can include some that are no longer owed
 * @param smallLists its daily lists that are under half the usual size
 */
public record Shortfall(
    LocalDate date,
    Map<ShortfallCause, Long> entries,
    List<SmallList> smallLists,
    Sendable sendable) {
  /** {@code smallestUsual} is the size of the smallest daily list of the 35 days before it. */
  public record SmallList(LocalDate due, long entries, long smallestUsual) {}

  /**
   * Which recollects would send some of its debts.
   *
   * @param byDate those of the date's entries with these outcomes
   * @param underALaterDate one of its skipped entries under a later due date
   * @param byName one that names these references, the first of those that no other would send
   */
  public record Sendable(
      Set<RecollectChoice.Pick> byDate, boolean underALaterDate, List<String> byName) {}

  public boolean isEmpty() {
    return entries.isEmpty() && smallLists.isEmpty();
  }

  public long count(ShortfallCause cause) {
    return entries.getOrDefault(cause, 0L);
  }
}
