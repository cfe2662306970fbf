package winnow.workflows.runtime;

import io.temporal.common.SearchAttributeKey;
import io.temporal.workflow.Workflow;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.Advice;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Outage;
import winnow.workflows.activity.Step;

/** What an admin sees of a run: its search attributes, its details and the {@code status} query. */
final class RunStatusView {
  private Status status =
      new Status(CollectionState.COLLECTING, null, null, "Validating and storing the list.");
  private @Nullable Call call;

  /** What shows while no outage does. */
  private Status usual = status;

  private String usualMarkdown = "";

  Status status() {
    return status;
  }

  void fetching() {
    show(CollectionState.COLLECTING, "Fetching the due entries from the source.", "");
  }

  void collecting(AssignedBatches share) {
    set(Visibility.DATE, share.collectionDate().toString());
    show(CollectionState.COLLECTING, "Queued for the provider, or in a call.", "");
  }

  void delegated(AssignedBatches share) {
    show(
        CollectionState.COLLECTING,
        "Children are collecting the list, in " + share.batch().size() + " batch(es).",
        RunDetailsPage.findingChildren(share));
  }

  void show(Step step) {
    if (step instanceof Step.Done done) {
      remember(done.call());
    } else if (step instanceof Step.SendRest refused) {
      remember(refused.call());
      show(
          CollectionState.COLLECTING, RunDetailsPage.headline(refused), RunDetailsPage.of(refused));
    } else if (step instanceof Step.Waiting waiting) {
      show(CollectionState.WAITING, waiting.why(), "It goes on by itself.");
    } else if (step instanceof Step.Parked parked) {
      remember(parked.call());
      String attempt = parked.call() == null ? null : parked.call().attempt();
      show(
          new Status(CollectionState.NEEDS_ATTENTION, attempt, parked.cause(), parked.why()),
          RunDetailsPage.of(
              Advice.on(parked.cause(), Workflow.getInfo().getWorkflowId(), attempt)));
    }
  }

  void outageIsOver() {
    if (!status.equals(usual)) {
      display(usual, usualMarkdown);
    }
  }

  void show(Outage outage, boolean tooLong) {
    if (outage.collectionDate() != null) {
      set(Visibility.DATE, outage.collectionDate().toString());
    }
    display(
        new Status(
            tooLong ? CollectionState.NEEDS_ATTENTION : CollectionState.WAITING,
            null,
            tooLong ? outage.cause() : null,
            outage.problem()),
        "It keeps trying, and goes on by itself once that is mended.");
  }

  private void show(CollectionState state, String detail, String markdown) {
    show(new Status(state, null, null, detail), markdown);
  }

  private void show(Status next, String markdown) {
    usual = next;
    usualMarkdown = markdown;
    display(next, markdown);
  }

  private void display(Status next, String markdown) {
    status = next;
    set(Visibility.STATE, next.state().keyword());
    Workflow.setCurrentDetails(RunDetailsPage.page(next, markdown));
  }

  void done(Totals totals) {
    show(CollectionState.DONE, totals.summary(), RunDetailsPage.of(totals, call));
  }

  boolean isCollecting() {
    return status.state() == CollectionState.COLLECTING;
  }

  void endedWithoutList() {
    show(CollectionState.DONE, "Ended early. The run's result says why.", "");
  }

  /**
   * A closed run keeps its search attributes, and must not be found among those that need
   * attention.
   */
  void continuing() {
    if (!isCollecting()) {
      show(CollectionState.COLLECTING, "Continued in a new run, to keep the history short.", "");
    }
  }

  private void remember(@Nullable Call last) {
    if (last != null && !last.equals(call)) {
      call = last;
      Workflow.upsertMemo(Map.of(Visibility.LAST_CALL, last));
    }
  }

  private static void set(SearchAttributeKey<String> key, String value) {
    if (!value.equals(Workflow.getTypedSearchAttributes().get(key))) {
      Workflow.upsertTypedSearchAttributes(key.valueSet(value));
    }
  }
}
