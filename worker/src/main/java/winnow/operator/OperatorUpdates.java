package winnow.operator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.EntryPages;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.RunOverviews;
import winnow.ledger.store.Act;
import winnow.operations.Acknowledging;
import winnow.operations.BadInputException;
import winnow.operations.Cancelling;
import winnow.operations.Pausing;
import winnow.operations.Recollecting;
import winnow.operations.Resolutions;
import winnow.operations.ReturnMatching;
import winnow.operations.Searches;
import winnow.operations.UserHolds;
import winnow.operations.Withdrawing;
import winnow.starter.TemporalStarter;
import winnow.temporal.Runs;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.LowercaseEnum;

/**
 * Reads each update of the operator workflow, calls its operation, and words the answer.
 *
 * @param mayBeStale whether the update may have been sent long ago. It then lifts nothing
 */
record OperatorUpdates(Config config, Ledger ledger, Runs runs, boolean mayBeStale) {
  /** An answer must fit in a payload, and thousands of batches can be parked. */
  private static final int MOST_BATCHES_LISTED = 100;

  private static final String USER = "\"id\": \"the user's ID\"";
  private static final String REFERENCES = "\"references\": [\"the reference\"]";
  private static final String DATE = "\"date\": \"2027-01-04\"";

  /** The answer is written as JSON. Throws what the person must be told if it cannot be done. */
  Object perform(String update, @Nullable JsonNode json) {
    return switch (update) {
      case "user" -> user(UpdateInput.of(json, USER, "id", "reference"));
      case "attempt" -> attempt(UpdateInput.of(json, "\"id\": \"the attempt's ID\"", "id", "page"));
      case "left_out" -> leftOut(UpdateInput.of(json, DATE, "date", "outcome", "page"));
      case "pause" -> new Pausing(ledger).pause(UpdateInput.of(json, "").act());
      case "resume" -> resume(UpdateInput.of(json, ""));
      case "hold" -> hold(UpdateInput.of(json, USER, "id"));
      case "release" -> release(UpdateInput.of(json, USER, "id"));
      case "ack" -> ack(UpdateInput.of(json, DATE, "date"));
      case "planned_retries" -> plannedRetries(UpdateInput.of(json, "", "page"));
      case "withdraw" -> withdraw(UpdateInput.of(json, REFERENCES, "references", "undo"));
      case "recollect" ->
          recollect(
              UpdateInput.of(
                  json, DATE + " (or " + REFERENCES + ")", "date", "outcome", "references", "as"));
      case "resolve_all" ->
          resolveAll(UpdateInput.of(json, "\"decision\": \"recheck\"", "decision"));
      case "resolve" -> resolve(Resolution.parse(json));
      case "cancel" ->
          cancel(UpdateInput.of(json, "\"workflow\": \"the workflow's ID\"", "workflow"));
      case "match" ->
          match(
              UpdateInput.of(
                  json,
                  "\"line\": its number, \"debit\": \"the debit's ID\" (with \"settled\": true if its money is there), or \"ignore\": true",
                  "line",
                  "debit",
                  "settled",
                  "ignore"));
      default -> throw new IllegalArgumentException("There is no update " + update);
    };
  }

  private Object user(UpdateInput input) {
    return new ReadOnlyUpdates(ledger).user(input.id(), input.flag("reference"), input.act());
  }

  private Object attempt(UpdateInput input) {
    return new ReadOnlyUpdates(ledger).attempt(input.id().strip(), input.page(), input.act());
  }

  private Object leftOut(UpdateInput input) {
    return new ReadOnlyUpdates(ledger)
        .leftOut(
            input.date(), input.choice("outcome", EntryPages.Kind.ALL), input.page(), input.act());
  }

  private Object plannedRetries(UpdateInput input) {
    return new ReadOnlyUpdates(ledger).plannedRetries(input.page(), input.act());
  }

  private Object withdraw(UpdateInput input) {
    boolean undo = input.flag("undo");
    if (undo) {
      requireFresh();
    }
    Withdrawing withdrawing = DebtActivitiesImpl.withdrawing(ledger, input.act(), undo);
    var unused = withdrawing.take(input.references());
    return withdrawing.summary();
  }

  private Object resume(UpdateInput input) {
    requireFresh();
    return new Pausing(ledger).resume(input.act(), Optional.of(runs), /* byUpdate= */ true);
  }

  private Object hold(UpdateInput input) {
    return holds().hold(input.id(), input.act());
  }

  private Object release(UpdateInput input) {
    requireFresh();
    return holds().release(input.id(), input.act());
  }

  /**
   * For an update that lets money move again, which somebody may have stopped since it was sent.
   */
  private void requireFresh() {
    if (mayBeStale) {
      throw new BadInputException(
          "Nothing was done: this update came with a worker's start or a reset, so it may be an old one. Check this workflow's page, and send it again if you still mean it.");
    }
  }

  private Object ack(UpdateInput input) {
    return new Acknowledging(config, ledger).ack(input.date(), input.act());
  }

  /**
   * Closing a line lets the debts that it stopped be sent, and a restored ledger may have given its
   * number to another line.
   */
  private Object match(UpdateInput input) {
    requireFresh();
    String debit = input.fields().has("debit") ? input.fields().text("debit") : null;
    return new ReturnMatching(ledger)
        .decide(
            input.number("line"), debit, input.flag("settled"), input.flag("ignore"), input.act());
  }

  private UserHolds holds() {
    return new UserHolds(ledger, config.entryRules());
  }

  private Resolutions resolutions() {
    return new Resolutions(ledger, config.provider().protocol(), Optional.of(runs));
  }

  private Object recollect(UpdateInput input) {
    Act act = input.act();
    try (Recollecting again =
        new Recollecting(
            config, ledger, recollectChoice(input), act, act.by(), /* dryRun= */ false)) {
      if (again.isEmpty() && again.sourceIsDown()) {
        throw new BadInputException(again.summary());
      } else if (again.isEmpty()) {
        return again.summary();
      }
      TemporalStarter starter =
          new TemporalStarter(runs.server().client(), config.taskQueue(), act.by());
      return again.summary()
          + " The workflow "
          + again.start(starter).workflowId()
          + " sends them.";
    }
  }

  private static RecollectChoice recollectChoice(UpdateInput input) {
    InputFields fields = input.fields();
    if (!fields.has("references")) {
      return new RecollectChoice(
          input.date(), input.choice("outcome", RecollectChoice.Pick.SKIPPED), fields.date("as"));
    } else if (fields.has("date") || fields.has("outcome")) {
      throw fields.wrong("\"references\" goes with neither \"date\" nor \"outcome\"");
    }
    return new RecollectChoice(new RecollectChoice.Named(input.references()), fields.date("as"));
  }

  private Object resolve(Resolution resolution) {
    String workflow = new Searches(ledger).attempt(resolution.attempt()).workflowId();
    Resolutions.Resolved result = resolutions().one(workflow, resolution, false);
    if (!result.taken()) {
      throw new BadInputException(result.message());
    }
    return result.message();
  }

  private Object resolveAll(UpdateInput input) {
    String word = input.fields().text("decision");
    Decision decision =
        LowercaseEnum.find(Decision.class, word)
            .orElseThrow(() -> input.fields().wrong("\"decision\" must be recheck or retry"));
    List<Resolutions.Resolved> results = resolutions().all(decision, input.act(), false);
    List<String> lines =
        Stream.concat(
                Stream.of(Resolutions.summary(results)),
                results.stream()
                    .sorted(Comparator.comparing(Resolutions.Resolved::taken))
                    .limit(MOST_BATCHES_LISTED)
                    .map(result -> result.workflowId() + ": " + result.message()))
            .toList();
    if (results.stream().noneMatch(Resolutions.Resolved::taken)) {
      // The Web UI shows any answer as a success, and a failure in its dialog.
      throw new BadInputException(String.join(" ", lines.stream().limit(4).toList()));
    }
    return lines;
  }

  private Object cancel(UpdateInput input) {
    String workflow = input.fields().text("workflow").strip();
    Cancelling cancelling = new Cancelling(ledger);
    Cancelling.Cancelled cancelled =
        cancelling.tellTemporal(cancelling.write(workflow, input.act()), Optional.of(runs));
    return cancelled.message()
        + new OpenBatches(ledger)
            .batchesOf(workflow)
            .flatMap(new RunOverviews(ledger)::of)
            .map(overview -> " " + overview.summary())
            .orElse("")
        + (cancelled.doubts().isEmpty()
            ? ""
            : " A cancel ends no doubt: this workflow's page lists those that are left.");
  }
}
