package winnow.workflows.activity;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * A run's reference into the ledger: one batch of a list, or a range of them.
 *
 * @param list the original run ID of the run that received the list
 * @param name the start of the workflow IDs of the list's children
 * @param round the last refusal that the workflow has continued after, or 0
 */
public record BatchRef(String list, String name, int first, int last, int round) {
  /** A parent's history holds a few events and up to 100 left-out entries for each child. */
  static final int MOST_CHILDREN = 500;

  /** All the batches of a list. */
  public static BatchRef of(String list, boolean daily, LocalDate collectionDate, int batches) {
    // The end of a run ID is random, where its start may be a time.
    String tag = list.substring(Math.max(0, list.length() - 12));
    return new BatchRef(
        list, (daily ? "daily-" : "collect-") + collectionDate + "-" + tag, 1, batches, 0);
  }

  /** Whatever batches a list has, if it is there at all. */
  public static BatchRef allOf(String list) {
    return new BatchRef(list, "", 1, Integer.MAX_VALUE, 0);
  }

  public int size() {
    return last - first + 1;
  }

  public BatchRef batch(int number) {
    return new BatchRef(list, name, number, number, 0);
  }

  public BatchRef afterRound(int refused) {
    return new BatchRef(list, name, first, last, refused);
  }

  public String childId() {
    return size() == 1 ? name + "-batch-" + first : name + "-batches-" + first + "-to-" + last;
  }

  /** One part for each child: single batches, or ranges where those would be too many. */
  public List<BatchRef> parts() {
    long each = 1;
    while (each * MOST_CHILDREN < size()) {
      each *= MOST_CHILDREN;
    }
    List<BatchRef> parts = new ArrayList<>();
    for (long from = first; from <= last; from += each) {
      parts.add(new BatchRef(list, name, (int) from, (int) Math.min(from + each - 1, last), 0));
    }
    return parts;
  }
}
