package winnow.ledger.operator;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.entry.References;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.intake.DayLimits;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.sending.Outcomes;
import winnow.ledger.store.Act;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.ReviewHolds;
import winnow.workflows.Approval;
import winnow.workflows.Outcome;
import winnow.workflows.UserId;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Text;

/** Approves a list that is held for review, whole or without some of its entries. */
public record Approvals(Ledger ledger) {
  private record Target(
      long id,
      ListHeader header,
      @Nullable String review,
      boolean overDayLimit,
      boolean needsSecondPerson,
      @Nullable String firstApprover) {
    static Target of(Row row) throws SQLException {
      return new Target(
          row.number("id"),
          ListHeader.of(row),
          row.textOrNull("approved_by") == null ? row.textOrNull("review") : null,
          row.flag("over_day_limit"),
          row.flag("needs_second_person"),
          row.textOrNull("first_approver"));
    }

    /** With no starter's name to compare, one approver could be the starter. */
    boolean lacksFirstApproval() {
      return review != null
          && needsSecondPerson
          && header.startedBy() == null
          && firstApprover == null;
    }
  }

  private record Match(EntryKey key, String userKey) {}

  /** {@code runId} is what the ledger knows the list by. */
  public DecisionResult approve(String runId, Approval approval) {
    return ledger.write(
        tx ->
            tx.find("SELECT * FROM stored_list WHERE run_id = ?", Target::of, runId)
                .map(list -> approve(tx, list, approval))
                .orElse(DecisionResult.notTaken("the ledger does not know this list")));
  }

  private static DecisionResult approve(Tx tx, Target list, Approval approval) {
    Optional<String> twin = ReviewHolds.twinOf(tx, list.id());
    boolean open =
        tx.exists(
            "SELECT 1 FROM batch WHERE list_id = ? AND open > 0 AND stopped_by IS NULL", list.id());
    if (!open || (list.review() == null && twin.isEmpty())) {
      return DecisionResult.notTaken("this list is not held for review");
    }
    if (list.review() == null && approval.without().isEmpty()) {
      return new DecisionResult(false, "Nothing was changed. " + twin.orElseThrow());
    }
    String starter = list.header().startedBy();
    if (list.review() != null
        && list.needsSecondPerson()
        && starter != null
        && isSamePerson(starter, approval.by())) {
      return DecisionResult.notTaken(
          starter + " started this list, so somebody else must approve it");
    }
    if (list.review() != null
        && list.firstApprover() != null
        && isSamePerson(list.firstApprover(), approval.by())) {
      return DecisionResult.notTaken(
          list.firstApprover()
              + " has approved this list already, so somebody else must approve it too");
    }
    Set<EntryKey> leftOut = new LinkedHashSet<>();
    for (String name : approval.without()) {
      List<Match> matches = unsentEntriesNamed(tx, list, name);
      long users = matches.stream().map(Match::userKey).distinct().count();
      if (users != 1) {
        String problem =
            users == 0
                ? "names no entry of this list that waits to be sent"
                : "is one user's ID and another user's reference";
        return DecisionResult.notTaken("\"" + Text.line(name, 256) + "\" in `without` " + problem);
      }
      matches.forEach(match -> leftOut.add(match.key()));
    }
    return overADayLimitSince(tx, list).orElseGet(() -> record(tx, list, approval, leftOut));
  }

  private static boolean isSamePerson(String one, String other) {
    return References.keyOf(one).equalsIgnoreCase(References.keyOf(other));
  }

  /**
   * An ID stands for all of that user's entries. An entry whose call needs a decision is left
   * alone.
   */
  private static List<Match> unsentEntriesNamed(Tx tx, Target list, String name) {
    String unsent =
        "SELECT list_id, batch, position, user_key FROM entry_now WHERE outcome = 'pending'"
            + " AND COALESCE(attempt_state, 'settled') = 'settled' AND list_id - ? = 0 AND ";
    return tx.list(
        unsent + "collection_date || user_key = ? UNION " + unsent + "reference = ?",
        row -> new Match(row.entryKey(), row.text("user_key")),
        list.id(),
        list.header().collectionDate() + UserId.keyOf(Text.line(name, 300)),
        list.id(),
        References.keyOf(Text.line(name, 300)));
  }

  /** Other lists may have gone since it was held. The person must see that before it goes too. */
  private static Optional<DecisionResult> overADayLimitSince(Tx tx, Target list) {
    List<String> reasons =
        list.review() == null || list.overDayLimit()
            ? List.of()
            : new DayLimits(tx, list.header().collectionDate()).trippedWith(list.id());
    if (reasons.isEmpty()) {
      return Optional.empty();
    }
    String why = String.join(" ", reasons);
    tx.update(
        "UPDATE list SET review = ?, over_day_limit = TRUE WHERE id = ?",
        list.review() + " " + why,
        list.id());
    return Optional.of(
        new DecisionResult(
            false,
            "The list is still held, since other lists have gone meanwhile. "
                + why
                + " Approve it again to send it anyway."));
  }

  private static DecisionResult record(
      Tx tx, Target list, Approval approval, Set<EntryKey> leftOut) {
    Map<Integer, List<Closing>> byBatch = new TreeMap<>();
    for (EntryKey key : leftOut) {
      byBatch
          .computeIfAbsent(key.batch(), unused -> new ArrayList<>())
          .add(new Closing(key.position(), Outcome.CANCELLED, DebtEntry.LEFT_OUT + approval.by()));
    }
    byBatch.forEach(
        (number, closings) -> {
          BatchRow batch = BatchRow.get(tx, list.id(), number);
          Outcomes.close(tx, batch, batch.round(), closings);
          Outcomes.release(tx, batch);
        });
    if (list.lacksFirstApproval()) {
      tx.update(
          "UPDATE list SET first_approver = ?, review = ? WHERE id = ?",
          approval.by(),
          list.review() + " The first approval is by " + approval.by() + ".",
          list.id());
    } else if (list.review() != null) {
      // Its entries now count as their debts' newest listings.
      tx.update("UPDATE list SET version = ? WHERE id = ?", tx.version(), list.id());
      tx.update(
          "UPDATE list SET approved_by = ? WHERE id = ?",
          (list.firstApprover() == null ? "" : list.firstApprover() + " and ") + approval.by(),
          list.id());
    }
    ListHeader header = list.header();
    new Act(approval.by(), approval.note())
        .record(tx, "approve", header.workflowId(), null, null, header.collectionDate());

    return new DecisionResult(
        true,
        "Approved"
            + (leftOut.isEmpty() ? "." : ", without " + Text.entries(leftOut.size()) + ".")
            + (list.lacksFirstApproval()
                ? " Nothing is sent until somebody else approves it too, since it was started with no name."
                : "")
            + ReviewHolds.twinOf(tx, list.id())
                .map(why -> " The list is still held. " + why)
                .orElse(""));
  }
}
