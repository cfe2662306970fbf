package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Fetch, then start children. It never continues-as-new, which would end a cron series. */
public final class DailyCollectionWorkflowImpl implements DailyCollectionWorkflow {
  private static final String SHAPE = "no input, or {\"collection_date\": \"2027-01-04\"}.";

  private final Screen screen = new Screen();
  private final Run run = new Run(screen, new Pause());

  @Override
  public Totals collect(@Nullable JsonNode json) {
    boolean bare = json == null || json.isNull();
    Share share =
        run.fetch(bare ? null : new Fields(json, SHAPE, "collection_date").date("collection_date"));
    return run.answerFor(share, () -> run.delegate(share));
  }

  @Override
  public Status status() {
    return screen.status();
  }
}
