package winnow.operator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.failure.ApplicationFailure;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.config.ConfigException;
import winnow.entry.RefusedListException;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.operator.ReceivedUpdates;
import winnow.operations.BadInputException;
import winnow.operations.health.Health;
import winnow.temporal.Runs;
import winnow.temporal.TemporalException;
import winnow.workflows.activity.OperatorActivities;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** The activities that write the operator page and carry out its updates. */
public record OperatorActivitiesImpl(
    Config config, Ledger ledger, Runs runs, Instant workerStartedAt)
    implements OperatorActivities {
  public OperatorActivitiesImpl(Config config, Ledger ledger, Runs runs) {
    this(config, ledger, runs, config.clock().instant());
  }

  @Override
  public OperatorPage page() {
    OperatorPage.Read read = new OperatorPage.Read(runId(), config.clock().instant());
    return OperatorPages.of(new Health(config, ledger).check(() -> runs), config.today())
        .readAs(read);
  }

  @Override
  public JsonNode perform(
      String update,
      String updateId,
      @Nullable JsonNode input,
      OperatorPage.@Nullable Read lastRead) {
    InputFields.requireFilledIn(input);
    String by = input == null ? "" : input.path("by").asText();
    boolean mayBeStale = mayBeStale(lastRead);
    try {
      Object answer = heartbeating(() -> atMostOnce(update, updateId, input, mayBeStale));
      return addressed(update, by, Json.MAPPER.valueToTree(answer));
    } catch (BadInputException
        | RefusedListException
        | ConfigException
        | LedgerBinding.MismatchException e) {
      throw ApplicationFailure.newNonRetryableFailure(
          Text.answerTo(by, update) + e.getMessage(), "Refused");
    } catch (LedgerException | TemporalException e) {
      throw ApplicationFailure.newNonRetryableFailure(
          Text.answerTo(by, update)
              + e.getMessage()
              + " Check this workflow's page, then send the update again.",
          "Outage");
    }
  }

  /**
   * Temporal keeps an update that finds no worker, with no send time, long after its sender has
   * given up. It comes in the first task once a worker is back, before the workflow has read the
   * ledger again. An update that a reset delivers again likewise comes before the new run's first
   * read, and a restored ledger may have no record of it.
   */
  private boolean mayBeStale(OperatorPage.@Nullable Read lastRead) {
    return lastRead == null
        || lastRead.at().isBefore(workerStartedAt)
        || !lastRead.runId().equals(runId());
  }

  /** A queued activity must show that its worker lives. It is never stopped halfway. */
  private static Object heartbeating(Supplier<Object> work) {
    ActivityExecutionContext activity = Activity.getExecutionContext();
    if (activity.getInfo().isLocal()) {
      return work.get();
    }
    ScheduledExecutorService beats = Executors.newSingleThreadScheduledExecutor();
    try {
      var unused =
          beats.scheduleWithFixedDelay(() -> activity.heartbeat(null), 4, 4, TimeUnit.SECONDS);
      return work.get();
    } finally {
      beats.shutdownNow();
    }
  }

  private static String runId() {
    return requireNonNull(Activity.getExecutionContext().getInfo().getWorkflowRunId());
  }

  private Object atMostOnce(
      String update, String updateId, @Nullable JsonNode input, boolean mayBeStale) {
    ReceivedUpdates received = new ReceivedUpdates(ledger);
    ReceivedUpdates.Receipt receipt = received.receive(update, updateId, String.valueOf(input));
    if (receipt instanceof ReceivedUpdates.Receipt.Repeat repeat) {
      String message = repeat.message(config.calendar());
      if (repeat.wasDone()) {
        return message;
      }
      throw new BadInputException(message);
    }
    Object answer = new OperatorUpdates(config, ledger, runs, mayBeStale).perform(update, input);
    received.finish(
        (ReceivedUpdates.Receipt.First) receipt, update, UpdateInput.actOf(requireNonNull(input)));
    return answer;
  }

  /** All admins read their answers in one history, so each answer says whose it is. */
  private static JsonNode addressed(String update, String by, JsonNode answer) {
    if (answer instanceof ObjectNode fields) {
      ObjectNode addressed = Json.MAPPER.createObjectNode();
      addressed.putObject("answer_to").put("update", update).put("by", Text.line(by.strip(), 100));
      return addressed.setAll(fields);
    } else if (answer instanceof ArrayNode lines) {
      lines.set(0, addressed(update, by, lines.get(0)));
      return lines;
    }
    return TextNode.valueOf(Text.answerTo(by, update) + answer.asText());
  }
}
