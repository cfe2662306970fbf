package winnow.workflows.activity;

import winnow.workflows.format.Json;

/**
 * An update that a page offers, with input that can be pasted whole.
 *
 * @param toOperator whether it goes to the operator workflow, and not to the run that offers it
 */
public record UpdateCall(boolean toOperator, String name, String json) {
  /** {@code fields} are names and values in turn. {@code by} is added. */
  public static UpdateCall toThisRun(String name, String... fields) {
    return new UpdateCall(false, name, json(fields));
  }

  public static UpdateCall toOperator(String name, String... fields) {
    return new UpdateCall(true, name, json(fields));
  }

  private static String json(String... fields) {
    StringBuilder json = new StringBuilder("{");
    for (int at = 0; at < fields.length; at += 2) {
      json.append(Json.write(fields[at]) + ": " + Json.write(fields[at + 1]) + ", ");
    }
    return json + "\"by\": \"your name\"}";
  }
}
