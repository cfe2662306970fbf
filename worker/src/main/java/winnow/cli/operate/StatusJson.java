package winnow.cli.operate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches;
import winnow.operations.health.Assessment;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

/** The health report for scripts. */
final class StatusJson {
  static ObjectNode of(HealthReport report, String ledger) {
    ObjectNode json = Json.MAPPER.createObjectNode().put("ok", report.ok());
    Assessment assessment = report.assessment();
    json.put("verdict", assessment.headline())
        .put("problem_count", assessment.problems())
        .putPOJO("warnings", assessment.warnings());
    ArrayNode problems = json.putArray("problems");
    for (Problem problem : report.problems()) {
      problems
          .addObject()
          .put("kind", problem.kind().word())
          .put("text", problem.text())
          .put("command", problem.command())
          .put("workflow_id", problem.workflowId())
          .put("date", Objects.toString(problem.date(), null));
    }
    json.put("ledger", ledger);
    json.put("open", report.open().stream().mapToLong(OpenBatches.OpenBatch::open).sum());
    ArrayNode days = json.putArray("days");
    for (Days.Day day : report.days()) {
      ObjectNode counts =
          days.addObject()
              .put("collection_date", day.date().toString())
              .put("complete", day.complete())
              .put("on_time", day.onTime())
              .put("total", day.totals().total())
              .put("returned", day.returns().entries())
              .putPOJO("amounts", day.amounts());
      Stream.of(Outcome.values())
          .forEach(outcome -> counts.put(outcome.word(), day.totals().count(outcome)));
    }
    return json;
  }

  private StatusJson() {}
}
