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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.report.BankTotals;
import winnow.ledger.report.Figures;
import winnow.ledger.report.RecordedList;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.ledger.store.BankState;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.format.Json;

/** The report for a program. It streams, so {@code left_out} comes after the entries. */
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

  public static void write(ReportSnapshot snapshot, Writer out) throws IOException {
    Selection selection = snapshot.selection();
    boolean byCharge = selection.by() == Selection.By.CHARGED_ON;
    boolean oneDate = !byCharge && selection.from().equals(selection.to());
    Figures figures = Figures.total(selection.from(), snapshot.figures());
    ObjectNode head = head(snapshot, figures.totals());
    if (!oneDate) {
      head.putNull("collection_date");
    }
    try (JsonGenerator json = WRITER.createGenerator(out)) {
      json.writeStartObject();
      for (Map.Entry<String, JsonNode> field : head.properties()) {
        json.writeObjectField(field.getKey(), field.getValue());
      }
      List<LeftOut> leftOut = new ArrayList<>();
      json.writeArrayFieldStart("entries");
      snapshot.forEachEntry(
          entry -> {
            ObjectNode item = entry.json();
            if (!oneDate) {
              item.put("collection_date", entry.collectionDate().toString());
            }
            if (byCharge) {
              item.put("charged_on", String.valueOf(entry.chargedOn()));
            }
            element(json, item);
            if (entry.outcome() != Outcome.COLLECTED && leftOut.size() < LeftOut.LIMIT) {
              leftOut.add(entry.entry().leftOut(entry.outcome(), entry.reason()));
            }
          });
      json.writeEndArray();
      json.writeObjectField("left_out", leftOut);
      json.writeObjectField("amounts", amounts(figures).set("owed", owed(snapshot)));
      json.writeArrayFieldStart("lists");
      snapshot.forEachList(Long.MAX_VALUE, list -> element(json, list(list)));
      json.writeEndArray();
      json.writeArrayFieldStart("decisions");
      snapshot.forEachDecision(act -> element(json, decision(act)));
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static ObjectNode head(ReportSnapshot snapshot, Totals totals) {
    List<Days.Day> days = snapshot.days();
    List<LocalDate> missing = snapshot.missing();
    boolean allThere = !days.isEmpty() && missing.isEmpty();
    ObjectNode json = Json.MAPPER.valueToTree(totals);
    json.remove("left_out");
    json.put("select", snapshot.selection().by().word())
        .put("from", snapshot.selection().from().toString())
        .put("to", snapshot.selection().to().toString())
        .put("complete", allThere && days.stream().allMatch(Days.Day::complete))
        .put("on_time", allThere && days.stream().allMatch(Days.Day::onTime))
        .put("purged", snapshot.purged())
        .putPOJO("days_without_list", missing);
    json.putArray("days").addAll(days.stream().map(Days.Day::json).toList());
    return json;
  }

  private static ObjectNode amounts(Figures figures) {
    ObjectNode json = Json.MAPPER.valueToTree(figures.amounts());
    ArrayNode bank = json.putArray("bank");
    ArrayNode recovered = json.putArray("recovered");
    for (BankTotals totals : figures.bank()) {
      if (totals.hasAmounts()) {
        ObjectNode currency = Json.MAPPER.createObjectNode().put("currency", totals.currency());
        addSum(bank, currency.deepCopy().put("bank", BankState.SETTLED.word()), totals.settled());
        addSum(bank, currency.deepCopy().put("bank", BankState.RETURNED.word()), totals.returned());
        addSum(bank, currency.deepCopy().putNull("bank"), totals.unconfirmed());
        addSum(recovered, currency, totals.recovered());
      }
    }
    return json;
  }

  private static ArrayNode owed(ReportSnapshot snapshot) {
    DebtSums sums = new DebtSums();
    snapshot.forEachUnpaidDebt(
        debt -> {
          if (debt.standing().isOwed()) {
            sums.add(debt);
          }
        });
    ArrayNode owed = Json.MAPPER.createArrayNode();
    for (Amounts.Sum sum : sums.amounts().sums()) {
      owed.addObject()
          .put("currency", sum.currency())
          .put("entries", sum.entries())
          .put("amount", sum.value().toPlainString());
    }
    return owed;
  }

  /** A sum is a string, since most readers of JSON would round a number. */
  private static void addSum(ArrayNode sums, ObjectNode sum, BankTotals.Part part) {
    if (part.entries() > 0) {
      sums.add(sum.put("entries", part.entries()).put("amount", part.amount().toPlainString()));
    }
  }

  private static ObjectNode list(RecordedList list) {
    ListHeader header = list.header();
    return Json.MAPPER
        .createObjectNode()
        .put("workflow_id", header.workflowId())
        .put("kind", header.kind().word())
        .put("due_date", header.dueDate().toString())
        .put("collection_date", header.collectionDate().toString())
        .put("total", list.entries())
        .put("started_by", header.startedBy())
        .put("review", list.review())
        .put("approved_by", list.approvedBy());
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
