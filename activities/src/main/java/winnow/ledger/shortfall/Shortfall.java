package winnow.ledger.shortfall;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * What a collection date may have failed to collect, and no person has seen yet.
 *
 * @param invalid how many entries are invalid
 * @param otherDebts how many were skipped for an entry that is not plainly the same debt
 * @param uncharged how many were skipped for a call or a doubt that then did not charge them
 * @param smallLists its daily lists that are under half the usual size
 * @param lostRetries how many of its failed entries will not be retried as planned, for each reason
 */
public record Shortfall(
    LocalDate date,
    long invalid,
    long otherDebts,
    long uncharged,
    List<SmallList> smallLists,
    Map<String, Long> lostRetries) {
  /** {@code smallestUsual} is the size of the smallest daily list of the 35 days before it. */
  public record SmallList(LocalDate due, long entries, long smallestUsual) {}

  public boolean isEmpty() {
    return invalid == 0 && skipped() == 0 && smallLists.isEmpty() && lostRetries.isEmpty();
  }

  /** How many entries a recollect could send. */
  public long skipped() {
    return otherDebts + uncharged;
  }
}
