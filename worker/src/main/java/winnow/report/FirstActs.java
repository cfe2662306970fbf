package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.ReportSnapshot;

/** The first acts of an extract, and how many more there are. */
record FirstActs(List<RecordedAct> shown, long more) {
  static FirstActs of(ReportSnapshot extract, int most) {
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
