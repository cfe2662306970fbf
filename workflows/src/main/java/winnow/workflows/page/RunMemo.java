package winnow.workflows.page;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.Workflow;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.Call;

/** A run's memo: what Temporal can tell of the run when no worker is there to answer a query. */
public final class RunMemo {
  /** Every listing carries the memos, and a day can have thousands of children. */
  private static final int LEFT_OUT_OF_A_CHILD = 10;

  private static final String WAITED = "continues_a_wait";

  private @Nullable Call lastCall;

  @Nullable Call lastCall() {
    return lastCall;
  }

  void remember(@Nullable Call call) {
    write(call, Map.of());
  }

  /** One write with the last call, since each write of a memo costs the server a listing update. */
  void close(@Nullable Call call, Totals totals, Amounts amounts) {
    boolean child = Workflow.getInfo().getParentWorkflowId().isPresent();
    List<LeftOut> leftOut =
        totals.leftOut().stream().limit(child ? LEFT_OUT_OF_A_CHILD : LeftOut.LIMIT).toList();
    write(
        call, Map.of(Visibility.TOTALS, totals.withLeftOut(leftOut), Visibility.AMOUNTS, amounts));
  }

  private void write(@Nullable Call call, Map<String, Object> others) {
    Map<String, Object> fields = new TreeMap<>(others);
    if (call != null && !call.equals(lastCall)) {
      lastCall = call;
      fields.put(Visibility.LAST_CALL, call);
    }
    if (!fields.isEmpty()) {
      Workflow.upsertMemo(fields);
    }
  }

  /** Temporal carries no memo over, and the starter's must last as long as any run is retained. */
  static Map<String, Object> forNextRun(boolean waiting) {
    Map<String, Object> fields = new TreeMap<>();
    for (String key : List.of(Visibility.ENTRIES_DIGEST, Visibility.DUE_DATE)) {
      // Anybody can start a run with a memo of this name, and of any type.
      Object value = Workflow.getMemo(key, JsonNode.class);
      if (value != null) {
        fields.put(key, value);
      }
    }
    if (waiting) {
      fields.put(WAITED, true);
    }
    return fields;
  }

  /** Whether the run before this one was waiting or parked, and only its history grew too long. */
  public static boolean continuesAWait() {
    return Workflow.getMemo(WAITED, Boolean.class) != null;
  }
}
