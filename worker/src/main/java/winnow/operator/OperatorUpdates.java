package winnow.operator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.shortfall.RecollectChoice;
import winnow.operations.Acknowledging;
import winnow.operations.BadRequestException;
import winnow.operations.Cancelling;
import winnow.operations.Pausing;
import winnow.operations.Recollecting;
import winnow.operations.Resolutions;
import winnow.operations.ReturnMatching;
import winnow.operations.Searches;
import winnow.operations.UserHolds;
import winnow.starter.Starter;
import winnow.temporal.Runs;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.LowercaseEnum;

/** Reads each update of the operator workflow, calls its operation, and words the answer. */
record OperatorUpdates(Config config, Ledger ledger, Runs runs) {
  /** An answer must fit in a payload, and thousands of batches can be parked. */
  private static final int MOST_BATCHES_LISTED = 100;

  private static final String DATE = "\"date\": \"2027-01-04\"";

  /** The answer is written as JSON. Throws what the person must be told if it cannot be done. */
  Object perform(String update, @Nullable JsonNode json) {
    ReadOnlyUpdates reads = new ReadOnlyUpdates(ledger);
    return switch (update) {
      case "user" ->
          with(
              UpdateInput.of(json, "\"id\": \"42\"", "id", "reference"),
              in -> reads.user(in.id(), in.json().path("reference").asBoolean(), in.act()));
      case "attempt" ->
          with(
              UpdateInput.of(json, "\"id\": \"the attempt's ID\"", "id", "page"),
              in -> reads.attempt(in.id(), in.page(), in.act()));
      case "left_out" ->
          with(
              UpdateInput.of(json, "\"date\": \"2027-01-04\", \"page\": 1", "date", "page"),
              in -> reads.leftOut(in.date(), in.page(), in.act()));
      case "pause" -> with(UpdateInput.of(json, ""), in -> new Pausing(ledger).pause(in.act()));
      case "resume" ->
          with(
              UpdateInput.of(json, ""),
              in -> new Pausing(ledger).resume(in.act(), Optional.of(runs)));
      case "hold" -> with(UpdateInput.withId(json), in -> holds().hold(in.id(), in.act()));
      case "release" -> with(UpdateInput.withId(json), in -> holds().release(in.id(), in.act()));
      case "ack" ->
          with(
              UpdateInput.of(json, DATE, "date"),
              in -> new Acknowledging(config, ledger).ack(in.date(), in.act()));
      case "recollect" -> recollect(UpdateInput.of(json, DATE, "date", "outcome", "as"));
      case "resolve_all" ->
          resolveAll(UpdateInput.of(json, "\"decision\": \"recheck\"", "decision"));
      case "resolve" -> resolve(Resolution.parse(json));
      case "cancel" -> cancel(UpdateInput.of(json, "\"workflow\": \"its ID\"", "workflow"));
      case "match" ->
          match(
              UpdateInput.of(
                  json,
                  "\"line\": 7, \"debit\": \"its ID\" (or \"ignore\": true)",
                  "line",
                  "debit",
                  "ignore"));
      default -> throw new IllegalArgumentException("There is no update " + update);
    };
  }

  private static <T> Object with(T input, Function<T, Object> operation) {
    return operation.apply(input);
  }

  private Object match(UpdateInput input) {
    String debit = input.fields().has("debit") ? input.fields().text("debit") : null;
    return new ReturnMatching(ledger)
        .decide(input.number("line"), debit, input.json().path("ignore").asBoolean(), input.act());
  }

  private UserHolds holds() {
    return new UserHolds(ledger, config.entryRules());
  }

  private Resolutions resolutions() {
    return new Resolutions(ledger, config.provider().protocol(), Optional.of(runs));
  }

  private Object recollect(UpdateInput input) {
    InputFields fields = input.fields();
    RecollectChoice.Pick pick =
        !fields.has("outcome")
            ? RecollectChoice.Pick.SKIPPED
            : LowercaseEnum.find(RecollectChoice.Pick.class, fields.text("outcome"))
                .orElseThrow(
                    () ->
                        fields.wrong(
                            "\"outcome\" must be skipped, rejected, cancelled or returned"));
    Recollecting again =
        new Recollecting(
            config,
            ledger,
            new RecollectChoice(input.date(), pick, fields.date("as")),
            input.act());
    if (again.isEmpty()) {
      return again.summary();
    }
    Starter starter = Starter.on(runs.server().client(), config.taskQueue()).by(input.act().by());
    return again.summary() + " The workflow " + again.start(starter).workflowId() + " sends them.";
  }

  private Object resolve(Resolution resolution) {
    String workflow = new Searches(ledger).attempt(resolution.attempt()).workflowId();
    Resolutions.Resolved result = resolutions().one(workflow, resolution, false);
    if (!result.taken()) {
      throw new BadRequestException(result.message());
    }
    return result.message();
  }

  private Object resolveAll(UpdateInput input) {
    String word = input.fields().text("decision");
    Decision decision =
        LowercaseEnum.find(Decision.class, word)
            .orElseThrow(() -> input.fields().wrong("\"decision\" must be recheck or retry"));
    List<Resolutions.Resolved> results = resolutions().all(decision, input.act(), false);
    return Stream.concat(
            Stream.of(Resolutions.summary(results)),
            results.stream()
                .sorted(Comparator.comparing(Resolutions.Resolved::taken))
                .limit(MOST_BATCHES_LISTED)
                .map(result -> result.workflowId() + ": " + result.message()))
        .toList();
  }

  private Object cancel(UpdateInput input) {
    Cancelling cancelling = new Cancelling(ledger);
    Cancelling.Cancelled cancelled =
        cancelling.tellTemporal(
            cancelling.write(input.fields().text("workflow"), input.act()), Optional.of(runs));
    return cancelled.message()
        + (cancelled.totals() == null ? "" : " " + cancelled.totals().summary())
        + (cancelled.doubts().isEmpty()
            ? ""
            : " A cancel ends no doubt: this workflow's page lists those that are left.");
  }
}
