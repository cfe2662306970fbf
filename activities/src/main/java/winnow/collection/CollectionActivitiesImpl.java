package winnow.collection;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.Activity;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Approvals;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Decisions;
import winnow.ledger.operator.ReceivedUpdates;
import winnow.ledger.query.RunOverviews;
import winnow.ledger.sending.Claims;
import winnow.ledger.store.ReviewHolds;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Approval;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** The activities through which workflows reach the ledger, the source and the provider. */
public final class CollectionActivitiesImpl implements CollectionActivities {

  /** How long a worker that has just started gives its workflows to write their cancels. */
  private static final Duration TIME_FOR_CANCELS = Duration.ofSeconds(5);

  private static final Duration MOST_CLOCK_ERROR = Duration.ofMinutes(1);

  private final Instant startedAt;
  private final Ledger ledger;
  private final ListStore lists;
  private final Claims claims;
  private final Decisions decisions;
  private final Sender sender;
  private final @Nullable LookupRunner lookups;
  private final Fetcher fetcher;
  private final ScheduledExecutorService heartbeats;
  private final ActivityRunner runner;

  public CollectionActivitiesImpl(
      ListStore lists,
      Decisions decisions,
      Sender sender,
      @Nullable LookupRunner lookups,
      Fetcher fetcher,
      ScheduledExecutorService heartbeats) {
    this.ledger = lists.ledger();
    this.startedAt = ledger.clock().instant();
    this.lists = lists;
    this.claims = new Claims(ledger, decisions.protocol());
    this.decisions = decisions;
    this.sender = sender;
    this.lookups = lookups;
    this.fetcher = fetcher;
    this.heartbeats = heartbeats;
    this.runner = new ActivityRunner(ledger, heartbeats);
  }

  @Override
  public AssignedBatches open(ListOrigin origin, List<JsonNode> entries) {
    return runner.run(() -> lists.store(origin, false, due -> entries::forEach));
  }

  @Override
  public AssignedBatches fetch(ListOrigin origin) {
    CompletableFuture<Boolean> unwanted = new CompletableFuture<>();
    // On a thread of its own, since a ledger that hangs must not hold up heartbeats.
    Future<?> slow =
        heartbeats.schedule(
            () -> {
              var unused = CompletableFuture.runAsync(() -> fetcher.reportSlow(origin));
            },
            ledger.policy().giveUpAfter().toMillis(),
            TimeUnit.MILLISECONDS);
    try {
      return runner.heartbeating(
          () -> fetcher.fetch(origin, unwanted), () -> unwanted.complete(true));
    } finally {
      slow.cancel(false);
    }
  }

  @Override
  public AssignedBatches openStored(String listId, String workflowId) {
    return runner.run(() -> lists.start(listId, workflowId));
  }

  @Override
  public @Nullable DueDates dueDates(ListOrigin firing) {
    BusinessCalendar calendar = ledger.policy().calendar();
    LocalDate firedOn = firing.dueDate(calendar.zone());
    return calendar.leadDays() == 0
        ? null
        : runner.run(
            () -> new DueDates(firedOn, lists.withoutDailyList(calendar.dueDatesSentOn(firedOn))));
  }

  @Override
  public @Nullable String heldForReview(BatchRef batches) {
    return runner.run(() -> ledger.snapshot(tx -> ReviewHolds.of(tx, batches))).orElse(null);
  }

  @Override
  public DecisionResult approve(BatchRef batches, Approval approval, String updateId) {
    return atMostOnce(
        "approve",
        updateId,
        List.of(batches.list(), approval),
        () -> new Approvals(ledger).approve(batches.list(), approval));
  }

  @Override
  public @Nullable Step look(BatchRef batch) {
    return runner.run(() -> claims.look(batch).map(step -> withLookup(step, batch))).orElse(null);
  }

  @Override
  public Step send(BatchRef batch) {
    Instant queuedAt =
        Instant.ofEpochMilli(Activity.getExecutionContext().getInfo().getScheduledTimestamp());
    // A cancel that came while no worker ran is not in the ledger yet, and must get there before
    // this task claims the batch.
    if (queuedAt.isBefore(startedAt)
        && ledger.clock().instant().isBefore(startedAt.plus(TIME_FOR_CANCELS))) {
      return new Step.Waiting(
          "It was queued before this worker started, so it first looks for a cancel.", null);
    }
    // A call is not stopped when Temporal gives up on the activity, since its reply must be stored.
    return runner.heartbeating(
        () -> {
          requireClockAgreesWithTemporal();
          return withOverview(withLookup(sender.send(batch), batch), batch);
        },
        () -> {});
  }

  /** A wrong clock would count a charge on the wrong day, or send on a closed one. */
  private void requireClockAgreesWithTemporal() {
    Instant handedOver =
        Instant.ofEpochMilli(Activity.getExecutionContext().getInfo().getStartedTimestamp());
    Duration apart = Duration.between(handedOver, ledger.clock().instant()).abs();
    if (apart.compareTo(MOST_CLOCK_ERROR) > 0) {
      throw new LedgerException(
          "This worker sends nothing, since its clock is "
              + Text.count(apart.toMinutes(), "minute")
              + " or more from Temporal's. Set the clock that is wrong.",
          null);
    }
  }

  /** A run that is about to close writes the overview into its memo. */
  private Step withOverview(Step step, BatchRef batch) {
    Supplier<@Nullable RunOverview> overview =
        () -> new RunOverviews(ledger).of(batch).orElse(null);
    if (step instanceof Step.Done done) {
      return new Step.Done(done.call(), done.totals(), overview.get());
    }
    return step instanceof Step.SendRest rest
        ? new Step.SendRest(rest.call(), rest.named(), rest.left(), overview.get())
        : step;
  }

  private Step withLookup(Step step, BatchRef batch) {
    return lookups == null ? step : lookups.schedule().addTo(step, batch);
  }

  @Override
  public boolean lookUp(String attempt) {
    return runner.heartbeating(() -> lookups != null && lookups.lookUp(attempt), () -> {});
  }

  @Override
  public List<String> overdueLookups() {
    return lookups == null ? List.of() : runner.run(lookups.schedule()::overdue);
  }

  @Override
  public Totals totals(BatchRef batches) {
    return runner.run(() -> WorkflowResults.totals(ledger, batches));
  }

  @Override
  public @Nullable RunOverview overview(BatchRef batches) {
    return runner.run(() -> new RunOverviews(ledger).of(batches)).orElse(null);
  }

  @Override
  public DecisionResult decide(BatchRef batches, Resolution resolution, String updateId) {
    return atMostOnce(
        "resolve",
        updateId,
        List.of(batches.list(), resolution),
        () -> decisions.decide(batches, resolution));
  }

  private DecisionResult atMostOnce(
      String update, String updateId, Object input, Supplier<DecisionResult> decision) {
    return runner.run(
        () ->
            new ReceivedUpdates(ledger).decideOnce(update, updateId, Json.write(input), decision));
  }

  @Override
  public void cancel(BatchRef batches, String why) {
    var unused =
        runner.run(
            () -> {
              new Cancellations(ledger).cancel(batches, why);
              return batches;
            });
  }
}
