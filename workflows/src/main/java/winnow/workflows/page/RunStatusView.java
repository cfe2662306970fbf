package winnow.workflows.page;

import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;
import io.temporal.workflow.ContinueAsNewOptions;
import io.temporal.workflow.Workflow;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.Outage;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Advice;
import winnow.workflows.format.Text;

/** What an admin sees of a run: its search attributes, details, memo and {@code status} query. */
public final class RunStatusView {
  private final RunMemo memo = new RunMemo();
  private final RunDetailsPage page =
      new RunDetailsPage(Visibility.operatorId(Workflow.getInfo().getTaskQueue()));
  private Status status =
      new Status(CollectionState.COLLECTING, null, null, "Validating and storing the list.");

  /** What to show again once an outage is over. */
  private Status usual = status;

  private String usualMarkdown = "";

  /** Whether the page shows a refusal, which it keeps when the run continues-as-new. */
  private boolean showsRefusal;

  public Status status() {
    return status;
  }

  public void firing(DueDates due) {
    show(
        CollectionState.COLLECTING,
        due.dates().isEmpty()
            ? "No list is left to send on " + due.firedOn() + "."
            : "Children are collecting the lists due " + due.dates() + ".",
        "");
  }

  public void collecting(AssignedBatches assigned) {
    set(Visibility.DATE, assigned.collectionDate().toString());
    show(CollectionState.COLLECTING, "Queued for the provider, or in a call.", "");
  }

  public void delegated(AssignedBatches assigned) {
    show(
        CollectionState.COLLECTING,
        "Children are collecting the list, in "
            + Text.number(assigned.batch().size())
            + (assigned.batch().size() == 1 ? " batch." : " batches."),
        RunDetailsPage.findingChildren(assigned.collectionDate()));
  }

  /**
   * A parent stays {@code Collecting}, so that a filter finds only the runs that take decisions.
   */
  public void progress(RunOverview overview) {
    show(
        CollectionState.COLLECTING,
        RunDetailsPage.headline(overview),
        page.progress(overview, Instant.ofEpochMilli(Workflow.currentTimeMillis())));
  }

  public void refused(Step.SendRest refused, LocalDate date) {
    memo.remember(refused.call());
    showsRefusal = true;
    show(CollectionState.COLLECTING, RunDetailsPage.headline(refused), page.refusal(refused, date));
  }

  public boolean shows(Step.Waiting waiting) {
    return status.detail().equals(waiting.why());
  }

  public void waiting(Step.Waiting waiting, @Nullable RunOverview overview) {
    show(CollectionState.WAITING, waiting.why(), page.waiting(overview));
  }

  /** Offers only the decisions that the ledger would take. */
  public void parked(Step.Parked parked, @Nullable RunOverview overview, boolean cancelRequested) {
    memo.remember(parked.call());
    String attempt = parked.call() == null ? null : parked.call().attempt();
    boolean cancelled = cancelRequested || (overview != null && overview.cancelled());
    String id = Workflow.getInfo().getWorkflowId();
    Advice advice =
        attempt == null
            ? Advice.withoutACall(parked.cause(), id)
            : Advice.on(
                parked.cause(),
                new Advice.ParkedCall(
                    id,
                    attempt,
                    false,
                    cancelled,
                    overview == null || overview.hasReply(),
                    overview != null && overview.settled()));
    show(
        new Status(CollectionState.NEEDS_ATTENTION, attempt, parked.cause(), parked.why()),
        page.parked(advice, overview));
  }

  public void outageIsOver() {
    if (!status.equals(usual)) {
      display(usual, usualMarkdown);
    }
  }

  public void outage(Outage outage, boolean tooLong) {
    if (outage.collectionDate() != null) {
      set(Visibility.DATE, outage.collectionDate().toString());
    }
    display(
        new Status(
            tooLong ? CollectionState.NEEDS_ATTENTION : CollectionState.WAITING,
            null,
            tooLong ? outage.cause() : null,
            outage.problem()),
        "The run keeps trying, and goes on by itself once that is fixed.");
  }

  /** {@code overview} is null where the history is from a release that left no totals. */
  public void writeMemo(Step.Done done, @Nullable RunOverview overview) {
    if (overview == null) {
      memo.remember(done.call());
    } else {
      memo.close(done.call(), done.totals(), overview.amounts());
    }
  }

  public void done(Totals totals, @Nullable RunOverview overview) {
    show(
        CollectionState.DONE,
        RunDetailsPage.headline(totals, overview),
        page.result(totals, memo.lastCall(), overview));
  }

  public void endedEarly() {
    show(CollectionState.DONE, "Ended early. The run's result says why.", "");
  }

  /**
   * Shows that this run is over, and gives the options that start the next one as it was. A closed
   * run keeps its search attributes, and must not be found among the open ones.
   *
   * @param overview null where the history is from a release that left such a run {@code
   *     Collecting}
   */
  public ContinueAsNewOptions continuing(@Nullable RunOverview overview) {
    boolean waiting = status.state() != CollectionState.COLLECTING;
    CollectionState state = overview == null ? CollectionState.COLLECTING : CollectionState.DONE;
    if (overview != null) {
      memo.close(null, overview.counts(), overview.amounts());
    }
    if (showsRefusal) {
      show(state, usual.detail(), usualMarkdown);
    } else {
      show(state, "Continued in a new run, to keep the history short.", "");
    }
    return ContinueAsNewOptions.newBuilder()
        .setMemo(RunMemo.forNextRun(waiting))
        .setTypedSearchAttributes(
            SearchAttributes.newBuilder(Workflow.getTypedSearchAttributes())
                .set(Visibility.STATE, CollectionState.COLLECTING.keyword())
                .build())
        .build();
  }

  public void show(CollectionState state, String detail, String markdown) {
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

  /** Writes only a change, since each write costs the server a listing update. */
  public static void set(SearchAttributeKey<String> key, String value) {
    if (!value.equals(Workflow.getTypedSearchAttributes().get(key))) {
      Workflow.upsertTypedSearchAttributes(key.valueSet(value));
    }
  }
}
