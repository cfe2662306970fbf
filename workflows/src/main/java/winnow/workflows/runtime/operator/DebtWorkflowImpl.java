package winnow.workflows.runtime.operator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInfo;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.DebtWorkflow;
import winnow.workflows.Status;
import winnow.workflows.activity.DebtActivities;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.Text;
import winnow.workflows.page.RunStatusView;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.OutageLoop;
import winnow.workflows.runtime.PollTimer;

/** Asks the ledger in one local activity, which waits behind no call to the provider. */
public final class DebtWorkflowImpl implements DebtWorkflow {
  private static final String SHAPE =
      "{\"action\": \"withdraw\", \"references\": [\"the reference\"], \"by\": \"your name\", \"note\": \"your reason\"},"
          + " where the action is show or withdraw.";

  private final RunStatusView view = new RunStatusView();

  @Override
  public Result run(@Nullable JsonNode json) {
    InputFields.requireFilledIn(json);
    InputFields input = new InputFields(json, SHAPE, "action", "references", "by", "note");
    List<String> references = input.references(MOST_REFERENCES);
    String debts = Text.count(references.size(), "debt");
    return switch (input.text("action")) {
      case "show" -> ask(() -> ledger("Read " + debts).show(references), "Read " + debts + ".");
      case "withdraw" -> {
        WorkflowInfo run = Workflow.getInfo();
        String by = requireNonNullElse(input.by(), "the workflow " + run.getWorkflowId());
        // A reset keeps the original run ID.
        String request = run.getOriginalExecutionRunId();
        yield ask(
            () -> ledger("Withdraw " + debts).withdraw(request, references, by, input.note()),
            by + " withdrew " + debts + ".");
      }
      default -> throw input.wrong("\"action\" must be show or withdraw");
    };
  }

  private static DebtActivities ledger(String summary) {
    return ActivityStubs.local(DebtActivities.class, summary);
  }

  private Result ask(Supplier<Result> activity, String done) {
    try {
      Result result = new OutageLoop(view, new PollTimer()).untilItWorks(Cause.LEDGER, activity);
      view.show(CollectionState.DONE, done, "The run's result says where each stands.");
      return result;
    } catch (TemporalFailure end) {
      view.endedEarly();
      throw end;
    }
  }

  @Override
  public Status status() {
    return view.status();
  }
}
