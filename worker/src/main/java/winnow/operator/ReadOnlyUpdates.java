package winnow.operator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AccountData;
import winnow.entry.Entry;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.EntryPages;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.UserRecord;
import winnow.ledger.store.Act;
import winnow.ledger.store.EntryOutcome;
import winnow.operations.Searches;
import winnow.provider.Reply;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Answers the updates that only read, and puts each on record. An answer stays in Temporal's
 * history, so it has an entry's ID, reference and money, and none of its other fields.
 */
record ReadOnlyUpdates(Ledger ledger) {
  /** With IDs, references and reasons at their longest, a page still fits in a payload. */
  static final int PAGE = 500;

  private static final int REPLY_BYTES = 16 << 10;

  /**
   * A call can be resent hundreds of times. These many bodies, and as many pages of a look-up, fit
   * even if each byte is escaped.
   */
  private static final int MOST_BODIES = 8;

  JsonNode user(String idOrReference, boolean isReference, Act act) {
    Searches.FoundUser found =
        isReference
            ? new Searches(ledger).debt(idOrReference)
            : new Searches(ledger).user(idOrReference);
    UserRecord person = found.record();
    record(act, "user", null, null, person.isUnknown() ? null : found.id().key());
    ObjectNode json = Json.MAPPER.createObjectNode();
    if (person.isUnknown()) {
      json.put(
          "note", "The ledger has no user or reference " + Text.line(idOrReference, 256) + ".");
    } else {
      json.putPOJO("user_id", found.id()).put("on_hold", person.hold() != null);
    }
    if (found.note() != null) {
      json.put("note", found.note());
    }
    if (person.purgedBefore() != null) {
      json.putPOJO("purged_before", person.purgedBefore());
    }
    List<UserRecord.Item> newestFirst = Lists.reverse(person.entries());
    List<Entry> own = newestFirst.stream().map(item -> item.entryOutcome().entry()).toList();
    if (own.size() > PAGE) {
      json.put("note", "These are the newest " + PAGE + " of " + Text.entries(own.size()) + ".");
    }
    json.putPOJO(
        "debts",
        Lists.reverse(person.debts()).stream().limit(PAGE).map(UserRecord.OwnDebt::view).toList());
    ArrayNode entries = json.putArray("entries");
    for (UserRecord.Item item : Iterables.limit(newestFirst, PAGE)) {
      entries.add(outcome(item.entryOutcome(), item.reason(), own));
    }
    return json;
  }

  JsonNode attempt(String id, int page, Act act) {
    AttemptDetails attempt = new Searches(ledger).attempt(id);
    record(act, "attempt", attempt.workflowId(), id, null);
    BusinessCalendar calendar = ledger.policy().calendar();
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("attempt", id)
            .put("workflow_id", attempt.workflowId())
            .put("made_at", calendar.show(attempt.row().claimedAt()))
            .put("state", attempt.row().state().word())
            .put("why", attempt.row().why())
            .put("decision", attempt.row().decided());
    ArrayNode replies = json.putArray("replies");
    int firstWithBody = attempt.replies().size() - MOST_BODIES;
    for (AttemptDetails.SendResult sent : attempt.replies()) {
      ObjectNode item =
          replies.addObject().put("received_at", calendar.show(sent.at())).put("why", sent.why());
      Reply reply = sent.reply();
      if (reply != null) {
        item.put("status", reply.status()).put("bytes", reply.body().size());
        if (replies.size() > firstWithBody) {
          item.put("body", bodyStart(reply));
        }
      }
    }
    if (attempt.lookups() != null) {
      json.set("lookups", lookups(attempt.lookups(), page, calendar));
    }
    List<Entry> call = new EntryPages(ledger).ofAttempt(id);
    ArrayNode entries = paged(json, page, call.size());
    call.stream().skip(offsetOf(page)).limit(PAGE).forEach(entry -> entries.add(entryJson(entry)));
    return json;
  }

  /** A look-up can have thousands of pages, so each page of the answer has the next few. */
  private static JsonNode lookups(
      AttemptDetails.LookupResult lookups, int page, BusinessCalendar calendar) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("count", lookups.count())
            .put("last_at", calendar.show(lookups.lastAt()))
            .put("why", lookups.why())
            .put("page_count", lookups.pages().size());
    ArrayNode pages = json.putArray("pages");
    lookups.pages().stream()
        .skip((page - 1L) * MOST_BODIES)
        .limit(MOST_BODIES)
        .forEach(
            reply ->
                pages
                    .addObject()
                    .put("status", reply.status())
                    .put("bytes", reply.body().size())
                    .put("body", bodyStart(reply)));
    return json;
  }

  private static String bodyStart(Reply reply) {
    return reply.body().substring(0, Math.min(REPLY_BYTES, reply.body().size())).utf8();
  }

  JsonNode leftOut(LocalDate date, EntryPages.Kind kind, int page, Act act) {
    EntryPages.Page found = new EntryPages(ledger).leftOut(date, kind, offsetOf(page), PAGE);
    record(act, "the entries left out on " + date, null, null, null);
    ObjectNode json = Json.MAPPER.createObjectNode().putPOJO("collection_date", date);
    ArrayNode entries = paged(json, page, found.total());
    for (var item : found.entries()) {
      entries.add(outcome(item.outcome(), item.outcome().reason(), item.sameUser()));
    }
    return json;
  }

  JsonNode plannedRetries(int page, Act act) {
    record(act, "the planned retries", null, null, null);
    return ledger.snapshot(
        tx -> {
          long count = RetryPlans.planned(tx).count();
          return Json.MAPPER
              .createObjectNode()
              .put("debt_count", count)
              .put("page", page)
              .put("pages", pagesOf(count))
              .putPOJO(
                  "debts",
                  RetryPlans.soonest(tx, offsetOf(page), PAGE).stream()
                      .map(new DebtViews(tx)::of)
                      .toList());
        });
  }

  private static long pagesOf(long count) {
    return Math.max(1, (count + PAGE - 1) / PAGE);
  }

  private static long offsetOf(int page) {
    return (page - 1L) * PAGE;
  }

  private static ArrayNode paged(ObjectNode json, int page, long count) {
    return json.put("entry_count", count)
        .put("page", page)
        .put("pages", pagesOf(count))
        .putArray("entries");
  }

  private static ObjectNode entryJson(Entry entry) {
    ObjectNode json = Json.MAPPER.createObjectNode().putPOJO("user_id", entry.userId());
    if (entry.reference() != null) {
      json.put("reference", entry.reference());
    }
    entry
        .money()
        .ifPresent(
            money ->
                json.put("amount", money.amount().toPlainString())
                    .put("currency", money.currency()));
    return json;
  }

  /** A reason or a return code may quote the fields of any of the user's entries. */
  private static ObjectNode outcome(
      EntryOutcome entry, @Nullable String reason, List<Entry> sameUser) {
    String code = entry.returnCode();
    String blanked = reason;
    if (blanked != null
        && (entry.outcome() == Outcome.REJECTED || entry.outcome() == Outcome.INVALID)) {
      blanked = AccountData.blank(blanked, sameUser);
    }
    return entry
        .json()
        .putPOJO("collection_date", entry.collectionDate())
        .put("reason", blanked == null ? null : Text.line(blanked, 300))
        .put("return_code", code == null ? null : AccountData.blank(code, sameUser))
        .put("attempt", entry.attempt());
  }

  private void record(
      Act act,
      String what,
      @Nullable String workflowId,
      @Nullable String attemptId,
      @Nullable String userKey) {
    ledger.change(
        tx ->
            act.record(
                tx,
                RecordedAct.LOOK_UP + what,
                workflowId,
                attemptId,
                userKey,
                tx.calendar().dateOf(tx.now())));
  }
}
