package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import winnow.workflows.format.Text;

/** The first items of a list that may be too long to show, and how many it has in all. */
public record Excerpt<T>(List<T> shown, long count) {
  static <T> Excerpt<T> of(int most, Consumer<Consumer<T>> items) {
    List<T> shown = new ArrayList<>();
    AtomicLong count = new AtomicLong();
    items.accept(
        item -> {
          if (count.incrementAndGet() <= most) {
            shown.add(item);
          }
        });
    return new Excerpt<>(shown, count.get());
  }

  /** The block that shows the items, and after it a note if there are more. */
  List<Report.Block> shownAs(Report.Block block, String ifCut) {
    String showing = "Showing " + Text.number(shown.size()) + " of " + Text.number(count) + ". ";
    return count == shown.size()
        ? List.of(block)
        : List.of(block, Report.Note.plain(showing + ifCut));
  }
}
