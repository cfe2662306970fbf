package winnow.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * What an expression runs on.
 *
 * @param variables each by its name, without the {@code $}
 * @param limit shared by all the runs on this input
 */
public record Input(JsonNode value, ObjectNode variables, TimeLimit limit) {
  /** With a time limit of its own. */
  public Input(JsonNode value, ObjectNode variables) {
    this(value, variables, new TimeLimit());
  }
}
