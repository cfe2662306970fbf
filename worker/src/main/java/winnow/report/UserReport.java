package winnow.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.query.UserRecord;
import winnow.ledger.store.EntryOutcome;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** The answer to a subject access request. */
public final class UserReport {
  public static void text(
      UserId user, UserRecord person, BusinessCalendar calendar, Consumer<String> say) {
    say.accept(
        "User "
            + user
            + ": "
            + (person.isUnknown()
                ? "the ledger holds nothing."
                : Text.entries(person.entries().size()) + "."));
    UserRecord.Hold hold = person.hold();
    if (hold != null) {
      say.accept("On hold since " + calendar.show(hold.at()) + ", by " + hold.by() + ".");
    }
    if (person.purgedBefore() != null) {
      say.accept("Lists that finished before " + person.purgedBefore() + " were purged.");
    }
    TextReport.section(
        say, "Entries", person.entries().stream().flatMap(item -> lines(item, calendar).stream()));
    TextReport.section(
        say,
        "References",
        person.references().stream()
            .map(
                debt ->
                    debt.reference()
                        + "  "
                        + (debt.collectedBy() == null
                            ? "not collected"
                            : "collected by " + debt.collectedBy())));
    TextReport.section(
        say,
        "Holds",
        person.acts().stream()
            .map(
                act ->
                    calendar.show(act.at())
                        + "  "
                        + act.by()
                        + "  "
                        + act.action()
                        + (act.note() == null ? "" : "  (" + act.note() + ")")));
  }

  private static List<String> lines(UserRecord.Item item, BusinessCalendar calendar) {
    EntryOutcome entry = item.reported();
    List<String> lines = new ArrayList<>();
    lines.add(
        entry.collectionDate()
            + "  "
            + entry.outcome().word()
            + (item.reason() == null ? "" : "  " + item.reason()));
    lines.add(
        "  Due "
            + entry.dueDate()
            + (entry.chargedOn() == null ? "" : ", charged " + entry.chargedOn())
            + ", in "
            + entry.workflowId());
    if (entry.entry().fields() != null) {
      lines.add("  Fields: " + entry.entry().fields());
    }
    item.attempts()
        .forEach(
            attempt ->
                lines.add(
                    "  Attempt "
                        + attempt.id()
                        + ", "
                        + calendar.show(attempt.claimedAt())
                        + ": "
                        + Wording.result(attempt)));
    return lines;
  }

  public static String json(UserId user, UserRecord person) throws IOException {
    ObjectNode json = Json.MAPPER.createObjectNode().putPOJO("user_id", user);
    json.putArray("entries").addAll(person.entries().stream().map(UserReport::json).toList());
    json.putPOJO("references", person.references())
        .putPOJO("hold", person.hold())
        .putPOJO("acts", person.acts())
        .putPOJO("purged_before", person.purgedBefore());
    return JsonReport.WRITER.writeValueAsString(json);
  }

  private static ObjectNode json(UserRecord.Item item) {
    EntryOutcome entry = item.reported();
    ObjectNode json =
        entry
            .json()
            .put("reason", item.reason())
            .putPOJO("collection_date", entry.collectionDate())
            .putPOJO("due_date", entry.dueDate())
            .putPOJO("charged_on", entry.chargedOn())
            .putPOJO("attempts", item.attempts());
    return json.set("fields", entry.entry().asObject());
  }

  private UserReport() {}
}
