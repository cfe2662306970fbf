package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import winnow.ledger.Extract;
import winnow.ledger.RecordedAct;

/** The first acts of an extract, and how many more there are. */
record FirstActs(List<RecordedAct> shown, long more) {
  static FirstActs of(Extract extract, int most) {
    List<RecordedAct> shown = new ArrayList<>();
    AtomicLong count = new AtomicLong();
    extract.forEachAct(
        act -> {
          if (count.incrementAndGet() <= most) {
            shown.add(act);
          }
        });
    return new FirstActs(shown, count.get() - shown.size());
  }
}
