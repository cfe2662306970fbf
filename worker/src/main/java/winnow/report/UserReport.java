package winnow.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.entry.Money;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.debt.DebtRow;
import winnow.ledger.debt.Try;
import winnow.ledger.query.RecordedAttempt;
import winnow.ledger.query.UserRecord;
import winnow.ledger.store.EntryOutcome;
import winnow.operations.Searches;
import winnow.workflows.DebtView;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** One user's record: the history of each debt, and the answer to a subject access request. */
public final class UserReport {
  public static void text(
      Searches.FoundUser found, BusinessCalendar calendar, Consumer<String> say) {
    UserRecord person = found.record();
    if (person.isUnknown()) {
      say.accept("The ledger has no entry or hold for " + found.id() + ".");
    } else {
      say.accept(
          "User "
              + found.id()
              + ": "
              + Text.entries(person.entries().size())
              + (found.reference() == null ? "." : " of the reference " + found.reference() + "."));
    }
    UserRecord.Hold hold = person.hold();
    if (hold != null) {
      say.accept("On hold since " + calendar.show(hold.at()) + ", by " + hold.by() + ".");
    }
    if (person.purgedBefore() != null) {
      say.accept("Lists that finished before " + person.purgedBefore() + " were purged.");
    }
    for (UserRecord.OwnDebt own : person.debts()) {
      List<String> lines =
          own.entries().stream().flatMap(item -> lines(item, calendar).stream()).toList();
      section(
          say,
          heading(own, calendar),
          lines.isEmpty() ? List.of("None of its entries is on record.") : lines);
    }
    section(
        say,
        "Bank lines that wait for `winnow match`:",
        person.bankLines().stream().map(WaitingLine::describe).toList());
    List<String> holds = new ArrayList<>();
    for (var act : person.acts()) {
      String note = act.note() == null ? "" : "  (" + act.note() + ")";
      holds.add(calendar.show(act.at()) + "  " + act.by() + "  " + act.action() + note);
    }
    section(say, "Holds:", holds);
  }

  /** Says nothing if there are no lines. */
  private static void section(Consumer<String> say, String title, List<String> lines) {
    if (!lines.isEmpty()) {
      say.accept("");
      say.accept(title);
      lines.forEach(line -> say.accept("  " + line));
    }
  }

  private static String heading(UserRecord.OwnDebt own, BusinessCalendar calendar) {
    DebtView view = own.view();
    Try charge = own.debt().charge();
    Try last = own.debt().lastTry();
    DebtRow.Withdrawal withdrawal = own.debt().row().withdrawal();
    String state =
        switch (view.state()) {
          case SENDING -> "in a call that has had no clear reply yet, so it may have been charged";
          case SETTLED -> "collected by " + requireNonNull(charge).workflowId() + ", and settled";
          case COLLECTED ->
              "collected by "
                  + requireNonNull(charge).workflowId()
                  + ", and not confirmed by the bank";
          case WITHDRAWN -> "not to be collected";
          case FAILED -> requireNonNull(last).result().word() + ", and not collected since";
          case WAITING -> "on its way";
          case UNSENT, UNKNOWN -> "not collected";
        };
    return (view.reference() == null ? "A debt with no reference" : "Reference " + view.reference())
        + ": "
        + state
        + "."
        + (view.retryOn() == null ? "" : " A retry is planned for " + view.retryOn() + ".")
        + (view.why() == null ? "" : " " + view.why())
        + (withdrawal == null
            ? ""
            : " Withdrawn by " + withdrawal.by() + ", " + calendar.show(withdrawal.at()) + ".");
  }

  private static List<String> lines(UserRecord.Item item, BusinessCalendar calendar) {
    EntryOutcome entry = item.entryOutcome();
    List<String> lines = new ArrayList<>();
    lines.add(
        Stream.of(
                entry.collectionDate().toString(),
                entry.outcome().word()
                    + (entry.bank() == null ? "" : ", then " + entry.bank().word()),
                entry.entry().money().map(Money::toString).orElse(null),
                item.reason(),
                entry.returnCode() == null ? null : ReturnCodes.explain(entry.returnCode()))
            .filter(Objects::nonNull)
            .collect(joining("  ")));
    lines.add(
        "  Try "
            + entry.tryNumber()
            + ", due "
            + entry.dueDate()
            + (entry.chargedOn() == null ? "" : ", charged " + entry.chargedOn())
            + (entry.debitId() == null ? "" : ", debit " + entry.debitId())
            + ", in "
            + entry.workflowId());
    if (entry.entry().fields() != null) {
      lines.add("  Fields: " + entry.entry().fields());
    }
    for (RecordedAttempt attempt : item.attempts()) {
      lines.add(
          "  Attempt "
              + attempt.id()
              + ", "
              + calendar.show(attempt.claimedAt())
              + ": "
              + Wording.result(attempt));
      item.bankFacts().stream()
          .filter(fact -> fact.round() == attempt.round())
          .forEach(fact -> lines.add("  " + bankFact(fact, calendar)));
    }
    if (entry.retryOn() != null) {
      lines.add("  Retry on " + entry.retryOn() + ".");
    }
    return lines;
  }

  private static String bankFact(UserRecord.BankFact fact, BusinessCalendar calendar) {
    return "The bank "
        + fact.bank().word()
        + " it"
        + (fact.date() == null ? "" : " on " + fact.date())
        + (fact.code() == null ? "" : ", with the code " + fact.code())
        + ". Recorded "
        + calendar.show(fact.recordedAt())
        + ".";
  }

  public static String json(Searches.FoundUser found) throws IOException {
    UserRecord person = found.record();
    ObjectNode json = Json.MAPPER.createObjectNode().putPOJO("user_id", found.id());
    json.putArray("entries").addAll(person.entries().stream().map(UserReport::json).toList());
    ArrayNode references = json.putArray("references");
    for (UserRecord.OwnDebt own : person.debts()) {
      Try charge = own.debt().charge();
      if (own.debt().reference() != null
          && own.entries().stream().anyMatch(item -> item.entryOutcome().attempt() != null)) {
        references
            .addObject()
            .put("reference", own.debt().reference())
            .put("collected_by", charge == null ? null : charge.workflowId());
      }
    }
    ArrayNode bankLines = json.putArray("bank_lines");
    person.bankLines().forEach(waiting -> bankLines.add(waiting.result().json()));
    json.putPOJO("debts", person.debts().stream().map(UserRecord.OwnDebt::view).toList())
        .putPOJO("hold", person.hold())
        .putPOJO("acts", person.acts())
        .putPOJO("purged_before", person.purgedBefore());
    return JsonReport.WRITER.writeValueAsString(json);
  }

  private static ObjectNode json(UserRecord.Item item) {
    EntryOutcome entry = item.entryOutcome();
    ObjectNode json =
        entry
            .json()
            .put("reason", item.reason())
            .putPOJO("collection_date", entry.collectionDate())
            .putPOJO("due_date", entry.dueDate())
            .putPOJO("charged_on", entry.chargedOn())
            .putPOJO("attempts", item.attempts())
            .putPOJO("bank_facts", item.bankFacts());
    return json.set("fields", entry.entry().asObject());
  }

  private UserReport() {}
}
