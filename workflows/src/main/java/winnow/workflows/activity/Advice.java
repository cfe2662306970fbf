package winnow.workflows.activity;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.format.Text;

/** What a person is told about a parked batch: whether money moved, and what they can do. */
public record Advice(String money, List<Choice> choices) {
  /**
   * One thing to do, in a shell or in the Web UI.
   *
   * @param command what to type in a shell
   * @param update the update that does the same in the Web UI, or null for "Request Cancellation"
   * @param decision null unless the choice decides the attempt
   */
  public record Choice(
      String when, String command, @Nullable UpdateCall update, @Nullable Decision decision) {}

  /**
   * The advice without the decisions that would not do what they say.
   *
   * @param canBeSent false for a batch that was cancelled, or whose workflow is gone
   * @param hasReply false for an attempt with no stored reply to read again
   */
  public static Advice on(
      Cause cause,
      String workflowId,
      @Nullable String attempt,
      boolean canBeSent,
      boolean hasReply) {
    Advice all = on(cause, workflowId, attempt);
    Advice sendable = canBeSent ? all : all.without(Decision.RETRY);
    return hasReply || cause == Cause.CONTRADICTED ? sendable : sendable.without(Decision.RECHECK);
  }

  /** For a doubt with a debit that the bank has settled, where "it charged nobody" is refused. */
  public Advice knowingThatItCharged() {
    return new Advice(
        "The bank has settled a debit of this call, so it did charge.",
        without(Decision.RETRY).without(Decision.CANCEL).choices());
  }

  private Advice without(Decision decision) {
    return new Advice(
        money, choices.stream().filter(choice -> choice.decision() != decision).toList());
  }

  public static Advice on(Cause cause, String workflowId, @Nullable String attemptId) {
    String attempt = String.valueOf(attemptId);
    BiFunction<String, Decision, Choice> decide =
        (when, decision) ->
            new Choice(
                when,
                "winnow resolve %s %s --attempt %s"
                    .formatted(Text.shellWord(workflowId), decision.word(), attempt),
                UpdateCall.toThisRun("resolve", "decision", decision.word(), "attempt", attempt),
                decision);
    Choice look =
        new Choice(
            "To see who was in the call, and the reply",
            "winnow attempt " + attempt,
            UpdateCall.toOperator("attempt", "id", attempt),
            null);
    Choice recheck =
        decide.apply(
            "After you have corrected provider.reply, read the reply again", Decision.RECHECK);
    return switch (cause) {
      case IN_DOUBT ->
          new Advice(
              "Money may have moved. Ask the provider whether it charged this call.",
              List.of(
                  look,
                  decide.apply("If it charged the call", Decision.COLLECTED),
                  decide.apply("If it charged nobody, send again", Decision.RETRY),
                  decide.apply("If it charged nobody, give up", Decision.CANCEL),
                  recheck));
      case REFUSED ->
          new Advice(
              "No money moved.",
              List.of(
                  look,
                  decide.apply("After you have fixed the cause, send again", Decision.RETRY),
                  decide.apply("To give up", Decision.CANCEL),
                  recheck));
      case CONTRADICTED ->
          new Advice(
              "Money may have moved twice, or not at all. Reconcile this batch with the provider.",
              List.of(look, decide.apply("After you have reconciled it", Decision.RECHECK)));
      case REVIEW ->
          new Advice(
              "Nothing more of this list is sent until a person approves it.",
              List.of(
                  new Choice(
                      "If the list is right",
                      "winnow approve " + Text.shellWord(workflowId),
                      UpdateCall.toThisRun("approve"),
                      null),
                  new Choice(
                      "If it is wrong",
                      "winnow cancel " + Text.shellWord(workflowId),
                      null,
                      null)));
      case LEDGER, SOURCE ->
          new Advice(
              "Nothing is sent meanwhile.",
              List.of(
                  new Choice(
                      "To give up", "winnow cancel " + Text.shellWord(workflowId), null, null)));
    };
  }
}
