package winnow.operator;

import io.temporal.failure.ApplicationFailure;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.operator.ReceivedUpdates;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.operations.Withdrawing;
import winnow.workflows.Cause;
import winnow.workflows.DebtView;
import winnow.workflows.DebtWorkflow;
import winnow.workflows.activity.DebtActivities;
import winnow.workflows.activity.Outage;

/** The activities through which a service reads and withdraws debts. */
public record DebtActivitiesImpl(Ledger ledger) implements DebtActivities {
  @Override
  public DebtWorkflow.Result show(List<String> references) {
    return answer(references, () -> DebtViews.of(ledger, references));
  }

  @Override
  public DebtWorkflow.Result withdraw(
      String request, List<String> references, String by, @Nullable String note) {
    return answer(
        references,
        () ->
            new ReceivedUpdates(ledger)
                .unlessDone(
                    request, () -> withdrawing(ledger, new Act(by, note), false).take(references))
                .orElseGet(() -> DebtViews.of(ledger, references)));
  }

  /** A withdrawal that was turned away for want of a note could cost a customer money. */
  static Withdrawing withdrawing(Ledger ledger, Act act, boolean undo) {
    return new Withdrawing(
        ledger, act.note() == null ? new Act(act.by(), "no note was given") : act, undo);
  }

  private DebtWorkflow.Result answer(List<String> references, Supplier<List<DebtView>> debts) {
    try {
      Withdrawing.requireReferences(references);
      return new DebtWorkflow.Result(debts.get());
    } catch (BadInputException e) {
      throw ApplicationFailure.newNonRetryableFailure(e.getMessage(), "BadInput");
    } catch (LedgerException e) {
      String problem = String.valueOf(e.getMessage());
      throw new Outage(Cause.LEDGER, problem, ledger.policy().giveUpAfter(), null).failure();
    }
  }
}
