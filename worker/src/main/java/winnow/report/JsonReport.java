package winnow.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import winnow.ledger.query.DayJson;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.ReportSnapshot;
import winnow.workflows.Totals;
import winnow.workflows.format.Json;

/** The report for a program. It streams, so what is summed from the entries comes after them. */
public final class JsonReport {
  /** All ASCII, so that no character of a reason can drive a terminal. */
  static final ObjectWriter WRITER =
      Json.MAPPER
          .writer()
          .with(JsonWriteFeature.ESCAPE_NON_ASCII)
          .withoutFeatures(
              JsonGenerator.Feature.AUTO_CLOSE_TARGET,
              JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM,
              // A report that breaks off must not parse as a whole one.
              JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);

  public static void write(ReportSnapshot extract, Writer out) throws IOException {
    boolean oneDate = extract.from().equals(extract.to());
    List<Days.Day> days = extract.days();
    List<LocalDate> missing = extract.missing();
    boolean allThere = !days.isEmpty() && missing.isEmpty();
    ObjectNode head =
        counts(extract.totals())
            .put("from", extract.from().toString())
            .put("to", extract.to().toString())
            .put("complete", allThere && days.stream().allMatch(Days.Day::complete))
            .put("on_time", allThere && days.stream().allMatch(Days.Day::onTime))
            .put("purged", extract.purged())
            .putPOJO("days_without_list", missing);
    if (!oneDate) {
      head.putNull("collection_date");
    }
    head.putArray("days").addAll(days.stream().map(DayJson::of).toList());
    try (JsonGenerator json = WRITER.createGenerator(out)) {
      json.writeStartObject();
      for (Map.Entry<String, JsonNode> field : head.properties()) {
        json.writeObjectField(field.getKey(), field.getValue());
      }
      Tally tally = new Tally();
      json.writeArrayFieldStart("entries");
      extract.forEachEntry(
          tally.andThen(
              entry ->
                  element(
                      json,
                      oneDate
                          ? entry.json()
                          : entry
                              .json()
                              .put("collection_date", entry.collectionDate().toString()))));
      json.writeEndArray();
      json.writeObjectField("left_out", tally.leftOut());
      json.writeObjectField("amounts", amounts(tally));
      json.writeArrayFieldStart("decisions");
      extract.forEachAct(act -> element(json, decision(act)));
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static ObjectNode counts(Totals totals) {
    ObjectNode json = Json.MAPPER.valueToTree(totals);
    json.remove("left_out");
    return json;
  }

  /** Sums are strings, since most readers of JSON would round a number. */
  private static ObjectNode amounts(Tally tally) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    ArrayNode sums = json.putArray("sums");
    tally
        .sums()
        .forEach(
            sum ->
                sums.addObject()
                    .put("currency", sum.currency())
                    .put("outcome", sum.outcome().word())
                    .put("entries", sum.entries())
                    .put("amount", sum.amount().toPlainString()));
    return json.put("unreadable", tally.unreadable()).put("without_amount", tally.withoutAmount());
  }

  private static ObjectNode decision(RecordedAct act) {
    return Json.MAPPER
        .createObjectNode()
        .put("acted_at", act.at().toString())
        .put("acted_by", act.by())
        .put("action", act.action())
        .put("note", act.note())
        .put("workflow_id", act.workflowId())
        .put("attempt_id", act.attempt())
        .put("user_key", act.userKey())
        .put("collection_date", act.date().toString());
  }

  private static void element(JsonGenerator json, JsonNode element) {
    try {
      json.writeTree(element);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonReport() {}
}
