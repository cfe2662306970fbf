package winnow.operations.health;

import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.collection.Fetcher;
import winnow.config.Config;
import winnow.events.Deliveries;
import winnow.temporal.LedgerCheck;
import winnow.workflows.Cause;
import winnow.workflows.Status;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/**
 * The problems of what Winnow depends on: the ledger, Temporal, workers, the source and webhooks.
 */
final class ServiceChecks {
  /** A target that neither fails nor takes its events is a problem after this long. */
  private static final Duration LONGEST_DELIVERY = Duration.ofMinutes(15);

  private static final Remedy CHECK = new Remedy("To test each connection", Action.shell("check"));

  static Problem ledgerIsDown(String why) {
    return Problem.of(
        ProblemKind.LEDGER, "", why + " Nothing is sent until it can be written again.", CHECK);
  }

  static Problem temporalIsDown(String why, long openEntries) {
    return Problem.of(
        ProblemKind.TEMPORAL,
        "unreachable",
        why + " Until it is back nothing is sent, with " + Text.entries(openEntries) + " open.",
        CHECK);
  }

  static Stream<Problem> temporalLostSomething(Situation now) {
    return temporal(now)
        .filter(facts -> !facts.lost().isEmpty())
        .map(
            facts ->
                Problem.of(
                    ProblemKind.TEMPORAL,
                    "lost",
                    "Temporal lacks "
                        + String.join(" and ", facts.lost())
                        + ", so runs hang or do not start. A worker restores that within a minute if Temporal lets it, and its log says why if not.",
                    CHECK));
  }

  /** Work that has no worker would wait for ever. */
  static Stream<Problem> noWorker(Situation now) {
    return temporal(now)
        .filter(
            facts ->
                facts.workers().isEmpty() && (!facts.running().isEmpty() || !now.open().isEmpty()))
        .map(facts -> noWorker(now.config()));
  }

  static Problem noWorker(Config config) {
    return Problem.of(
        ProblemKind.NO_WORKER,
        "",
        "No worker polls the task queue "
            + config.taskQueue()
            + ". Nothing is sent until one does.",
        new Remedy("Start one", Action.shell("worker")));
  }

  static Stream<Problem> otherLedger(Situation now) {
    return temporal(now)
        .flatMap(facts -> LedgerCheck.workerOnAnotherLedger(facts.workers(), now.ledger()).stream())
        .map(
            why ->
                Problem.of(
                    ProblemKind.OTHER_LEDGER,
                    "",
                    "This is not the whole picture: "
                        + why
                        + ". Give every worker and command the same ledger.url."));
  }

  /** A run whose source or ledger is down has nothing in the ledger to be found by. */
  static Stream<Problem> troubledRuns(Situation now) {
    return temporal(now)
        .flatMap(facts -> facts.troubled().stream())
        .map(run -> troubledRun(run.workflowId(), run.status()));
  }

  static Problem troubledRun(String id, @Nullable Status status) {
    Cause cause = status == null ? null : status.cause();
    return Problem.of(
            cause == null ? ProblemKind.WORKFLOW : ProblemKind.of(cause),
            id,
            "Needs attention: "
                + id
                + (status == null || cause == null
                    ? ". Its page in the Web UI says why."
                    : ", cause " + cause.word() + ". " + status.detail()),
            cause == null ? new Remedy("To ask the run itself", Action.shell("status", id)) : CHECK)
        .inWorkflow(id);
  }

  /** A source that trickles never fails, so its run does not know that anything is wrong. */
  static Stream<Problem> slowFetches(Situation now) {
    return temporal(now)
        .flatMap(
            facts ->
                facts.slowFetches().stream()
                    .filter(
                        id ->
                            facts.troubled().stream()
                                .noneMatch(run -> run.workflowId().equals(id))))
        .map(
            id ->
                Problem.of(
                        ProblemKind.SOURCE,
                        id,
                        "Needs attention: " + id + ", cause source. " + Fetcher.TOO_SLOW,
                        CHECK)
                    .inWorkflow(id));
  }

  static Stream<Problem> undeliveredEvents(Situation now) {
    return new Deliveries(now.ledger())
        .backlogs().stream()
            .filter(
                backlog ->
                    backlog.problem() != null || backlog.oldest().compareTo(LONGEST_DELIVERY) > 0)
            .map(
                backlog ->
                    Problem.of(
                        ProblemKind.UNDELIVERED_EVENTS,
                        backlog.key(),
                        "Undelivered events for "
                            + backlog.key()
                            + ": "
                            + backlog.events()
                            + " ("
                            + Objects.requireNonNullElse(
                                backlog.problem(),
                                "the oldest has waited for "
                                    + Text.count(backlog.oldest().toMinutes(), "minute"))
                            + "). Collections go on, and the events are kept."));
  }

  private static Stream<TemporalFacts> temporal(Situation now) {
    return Stream.ofNullable(now.temporal());
  }

  private ServiceChecks() {}
}
