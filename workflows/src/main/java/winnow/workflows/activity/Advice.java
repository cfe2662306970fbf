package winnow.workflows.activity;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.format.Text;

/** What a person is told about a parked batch: whether money moved, and what to type. */
public record Advice(String money, List<Choice> choices) {
  public record Choice(String when, String command, boolean sendsAgain) {
    Choice(String when, String command) {
      this(when, command, false);
    }
  }

  /** For a batch that nothing will send again: it was cancelled, or its workflow is gone. */
  public Advice withoutRetry() {
    return new Advice(money, choices.stream().filter(choice -> !choice.sendsAgain()).toList());
  }

  public static Advice on(Cause cause, String workflowId, @Nullable String attempt) {
    UnaryOperator<String> decide =
        decision ->
            "winnow resolve "
                + Text.shellWord(workflowId)
                + " "
                + decision
                + " --attempt "
                + attempt;
    Choice look = new Choice("See the request and the reply", "winnow attempt " + attempt);
    Choice recheck = new Choice("You have corrected provider.reply", decide.apply("recheck"));
    return switch (cause) {
      case IN_DOUBT ->
          new Advice(
              "Money may have moved. Ask the provider whether it charged this call.",
              List.of(
                  look,
                  new Choice("It did", decide.apply("collected")),
                  new Choice("It did not, send again", decide.apply("retry"), true),
                  new Choice("It did not, give up", decide.apply("cancel")),
                  recheck));
      case REFUSED ->
          new Advice(
              "No money moved.",
              List.of(
                  look,
                  new Choice("Mended, send again", decide.apply("retry"), true),
                  new Choice("Give up", decide.apply("cancel")),
                  recheck));
      case CONTRADICTED ->
          new Advice(
              "Money may have moved twice, or not at all. Reconcile this batch with the provider.",
              List.of(look, new Choice("Reconciled", decide.apply("recheck"))));
      case LEDGER, SOURCE ->
          new Advice(
              "Nothing is sent meanwhile.",
              List.of(new Choice("Give up", "winnow cancel " + Text.shellWord(workflowId))));
    };
  }
}
