package winnow.operator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.ApplicationFailure;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.config.ConfigException;
import winnow.entry.RefusedListException;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.operator.ReceivedUpdates;
import winnow.operations.BadRequestException;
import winnow.operations.health.Health;
import winnow.temporal.Runs;
import winnow.temporal.TemporalException;
import winnow.workflows.activity.OperatorActivities;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.format.Json;

/** The activities that write the operator page and carry out its updates. */
public record OperatorActivitiesImpl(Config config, Ledger ledger, Runs runs)
    implements OperatorActivities {
  @Override
  public OperatorPage page() {
    return OperatorPages.of(new Health(config, ledger).check(() -> runs), config.today());
  }

  @Override
  public JsonNode perform(String update, String updateId, @Nullable JsonNode input) {
    try {
      return Json.MAPPER.valueToTree(atMostOnce(update, updateId, input));
    } catch (BadRequestException
        | RefusedListException
        | ConfigException
        | LedgerBinding.MismatchException e) {
      throw ApplicationFailure.newNonRetryableFailure(e.getMessage(), "Refused");
    } catch (LedgerException | TemporalException e) {
      throw ApplicationFailure.newNonRetryableFailure(
          e.getMessage() + " Check this workflow's page, then send the update again.", "Outage");
    }
  }

  private Object atMostOnce(String update, String updateId, @Nullable JsonNode input) {
    ReceivedUpdates received = new ReceivedUpdates(ledger);
    ReceivedUpdates.Receipt receipt = received.receive(update, updateId, String.valueOf(input));
    if (receipt instanceof ReceivedUpdates.Receipt.Repeat repeat) {
      String message = repeat.message(config.calendar());
      if (repeat.wasDone()) {
        return message;
      }
      throw new BadRequestException(message);
    }
    Object answer = new OperatorUpdates(config, ledger, runs).perform(update, input);
    received.finish(
        (ReceivedUpdates.Receipt.First) receipt, update, UpdateInput.actOf(requireNonNull(input)));
    return answer;
  }
}
