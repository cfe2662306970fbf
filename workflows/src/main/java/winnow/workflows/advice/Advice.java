package winnow.workflows.advice;

import java.util.ArrayList;
import java.util.List;
import winnow.workflows.Cause;
import winnow.workflows.Decision;

/** What a person is told about a parked batch: whether money moved, and what they can do. */
public record Advice(String money, List<Remedy> remedies) {
  /**
   * What decides which decisions would work on a parked call.
   *
   * @param gone whether its workflow is gone
   * @param hasReply whether it has a stored reply to read again
   * @param settled whether the bank has settled one of its debits, so that it did charge
   */
  public record ParkedCall(
      String workflowId,
      String attempt,
      boolean gone,
      boolean cancelled,
      boolean hasReply,
      boolean settled) {
    private Remedy decide(String when, Decision decision) {
      return new Remedy(when, Action.resolve(workflowId, decision, attempt, gone));
    }
  }

  /** Whether money moved, for a run that needs a person for this cause. */
  public static String money(Cause cause) {
    return switch (cause) {
      case IN_DOUBT -> "Money may have moved. Ask the provider whether it charged this call.";
      case REFUSED -> "No money moved.";
      case CONTRADICTED ->
          "Money may have moved twice, or not at all. Reconcile this batch with the provider.";
      case REVIEW -> "Nothing more of this list is sent until a person approves it.";
      case LEDGER, SOURCE -> "Nothing is sent meanwhile.";
    };
  }

  /** For a run that is parked with no call to decide: its list is held, or its ledger is wrong. */
  public static Advice withoutACall(Cause cause, String workflowId) {
    if (cause != Cause.REVIEW) {
      return new Advice(
          money(cause), List.of(new Remedy("To give up", Action.cancel(workflowId, false))));
    }
    return new Advice(
        money(Cause.REVIEW),
        List.of(
            new Remedy("If the list is right", Action.approve(workflowId)),
            new Remedy("If it is right but for some entries", Action.approveWithout(workflowId)),
            new Remedy("If it is wrong", Action.cancel(workflowId, false))));
  }

  /** Offers only the decisions that would do what they say. */
  public static Advice on(Cause cause, ParkedCall call) {
    List<Remedy> remedies = new ArrayList<>();
    remedies.add(
        new Remedy("To see who was in the call, and the reply", Action.attempt(call.attempt())));
    if (cause == Cause.CONTRADICTED) {
      remedies.add(call.decide("After you have reconciled it", Decision.RECHECK));
      return new Advice(money(cause), remedies);
    }
    boolean doubt = cause == Cause.IN_DOUBT;
    if (doubt) {
      remedies.add(call.decide("If it charged the call", Decision.COLLECTED));
    }
    if (!call.settled() && !call.gone() && !call.cancelled()) {
      String when = doubt ? "If it charged nobody" : "After you have fixed the cause";
      remedies.add(call.decide(when + ", send again", Decision.RETRY));
    }
    if (!call.settled()) {
      remedies.add(
          call.decide(doubt ? "If it charged nobody, give up" : "To give up", Decision.CANCEL));
    }
    if (call.hasReply()) {
      remedies.add(
          call.decide(
              "After you have corrected provider.reply, read the reply again", Decision.RECHECK));
    }
    return new Advice(
        call.settled()
            ? "The bank has settled a debit of this call, so it did charge."
            : money(cause),
        remedies);
  }
}
