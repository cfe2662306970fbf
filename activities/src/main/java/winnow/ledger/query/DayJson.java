package winnow.ledger.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import winnow.workflows.format.Json;

/**
 * A collection date's totals, and whether it is complete, as a JSON report and an export's manifest
 * give them.
 */
public final class DayJson {
  public static ObjectNode of(Days.Day day) {
    ObjectNode json = Json.MAPPER.valueToTree(day.totals());
    json.remove("left_out");
    json.put("complete", day.complete()).put("on_time", day.onTime()).put("purged", day.purged());
    day.remarks().forEach(json.putArray("remarks")::add);
    return json;
  }

  private DayJson() {}
}
