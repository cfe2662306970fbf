package winnow.workflows.advice;

import java.util.StringJoiner;
import winnow.workflows.format.Json;
import winnow.workflows.format.Placeholder;

/** How an {@link Action} is done in Temporal's Web UI. */
public sealed interface InWebUi {
  /**
   * Send an update, whose input can be pasted whole.
   *
   * @param toOperator whether it goes to the operator workflow, and not to the run that it is about
   */
  record Update(boolean toOperator, String name, String json) implements InWebUi {
    /** {@code fields} are names and values in turn. {@code by} is added. */
    public static Update toOperator(String name, Object... fields) {
      return new Update(true, name, json(fields));
    }

    public static Update toTheRun(String name, Object... fields) {
      return new Update(false, name, json(fields));
    }

    private static String json(Object... fields) {
      StringJoiner json = new StringJoiner(", ", "{", "}");
      for (int at = 0; at < fields.length; at += 2) {
        json.add(Json.write(fields[at]) + ": " + Json.write(fields[at + 1]));
      }
      return json.add("\"by\": " + Json.write(Placeholder.NAME)).toString();
    }
  }

  /** Start a workflow of this type. {@code input} is JSON, or empty if it takes none. */
  record Start(String type, String input) implements InWebUi {}

  /** Request the cancellation of the run that it is about. */
  record Cancellation() implements InWebUi {}

  /** It needs a shell. */
  record NotOffered() implements InWebUi {}
}
