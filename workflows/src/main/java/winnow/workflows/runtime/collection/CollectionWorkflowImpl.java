package winnow.workflows.runtime.collection;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.Workflow;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;
import winnow.workflows.UserId;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.Text;
import winnow.workflows.page.RunMemo;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.PollTimer;
import winnow.workflows.runtime.Priorities;

/**
 * Stores a list and sends it. When the provider refuses a call and names some users, the run
 * continues-as-new without them. The ledger decides each step.
 */
public final class CollectionWorkflowImpl extends CollectingRun implements CollectionWorkflow {
  private final BatchSteps batch = new BatchSteps(this);

  @Override
  public Totals collect(@Nullable JsonNode json) {
    CollectionInput input = CollectionInput.ofThisRun(json);
    AssignedBatches inherited = input.assigned();
    // Even a cancelled run stores its list, so that each entry has its outcome on record.
    AssignedBatches assigned =
        inherited != null ? inherited : CancelRequest.uninterrupted(() -> store(input));
    return runToEnd(
        assigned,
        () -> {
          if (input.hasLongList()) {
            // It is in the ledger now, and need not stay in a worker's heap while the run is open.
            continueAsNew(assigned, null, null);
          }
          return assigned.batch().size() == 1
              ? sendUntilDone(assigned, input.left())
              : new ParentSteps(this).collectInChildren(assigned);
        });
  }

  private Step.Done sendUntilDone(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    // A batch that has had to wait first asks whether it still must, which takes no place on the
    // task queue.
    boolean waited = RunMemo.continuesAWait();
    while (true) {
      Optional<Step> obstacle = waited ? batch.obstacle(assigned) : Optional.empty();
      Step step = obstacle.orElseGet(() -> send(assigned, left));
      if (step instanceof Step.Done done) {
        return done;
      } else if (step instanceof Step.SendRest refusal) {
        view.refused(refusal, assigned.collectionDate());
        List<JsonNode> withoutThoseNamed = refusal.left().stream().map(UserId::json).toList();
        continueAsNew(assigned.after(refusal), withoutThoseNamed, refusal.overview());
      } else {
        batch.await(assigned, step);
        if (PollTimer.historyIsLong()) {
          continueAsNew(assigned, left, null);
        }
      }
      waited = true;
    }
  }

  /** The activity that calls the provider, at most once each time that it runs. */
  private Step send(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    view.collecting(assigned);
    String summary =
        left == null ? "Send the batch" : "Send the " + Text.entries(left.size()) + " left";
    CollectionActivities activities =
        ActivityStubs.queued(summary, Priorities.ofSending(assigned.batch()));
    return batch.sending(assigned, () -> activities.send(assigned.batch()));
  }

  /** Does nothing once a cancel was requested, since the SDK would then close the run instead. */
  private void continueAsNew(
      AssignedBatches next, @Nullable List<JsonNode> left, @Nullable RunOverview known) {
    RunOverview overview = cancel.isRequested() ? null : overviews.toClose(next.batch(), known);
    updates.awaitRecorded();
    if (!cancel.isRequested()) {
      Workflow.continueAsNew(view.continuing(overview), CollectionInput.of(next, left));
    }
  }

  private AssignedBatches store(CollectionInput input) {
    String storedList = input.storedList();
    if (storedList != null) {
      String id = Workflow.getInfo().getWorkflowId();
      return outages.onLedger("Take the stored list", ledger -> ledger.openStored(storedList, id));
    }
    ListOrigin origin = ListOrigin.ofThisRun(input.collectionDate(), input.by());
    List<JsonNode> entries = requireNonNull(input.userIds());
    return outages.onLedger(
        "Validate and store " + Text.entries(entries.size()),
        ledger -> ledger.open(origin, entries));
  }

  @Override
  public String resolve(@Nullable JsonNode resolution) {
    return updates.decide(Resolution.parse(resolution));
  }

  @Override
  public void validate(@Nullable JsonNode resolution) {
    InputFields.requireFilledIn(resolution);
    Resolution.parse(resolution);
  }
}
