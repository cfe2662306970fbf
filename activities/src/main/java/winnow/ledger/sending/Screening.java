package winnow.ledger.sending;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.BatchCutter;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.workflows.Outcome;

/**
 * Promise 1: which of a batch's pending entries may be sent now.
 *
 * @param waitFor a workflow whose call in flight holds one of its users. Nobody is skipped on a
 *     guess, so until that call ends the rest of this record counts for nothing.
 */
record Screening(List<Entry> send, List<Entries.Closing> keptOut, @Nullable String waitFor) {
  /** What another entry means for this one, weakest first. */
  private enum Kind {
    IN_FLIGHT,
    REJECTED,
    IN_DOUBT,
    COLLECTED
  }

  private record Rival(String userKey, @Nullable String reference, Kind kind, String workflowId) {}

  private record Candidate(
      Entry entry, @Nullable String heldBy, @Nullable String owner, @Nullable String collectedBy) {}

  static Screening of(Tx tx, BatchRow batch) {
    List<Candidate> candidates =
        tx.list(
            """
            SELECT e.position, e.user_key, e.user_id, e.reference, e.fields,
                   h.held_by, d.user_key AS owner, d.collected_by
            FROM entry e
            LEFT JOIN hold h ON h.user_key = e.user_key
            LEFT JOIN debt d ON d.reference = e.reference
            WHERE e.list_id = ? AND e.batch = ? AND e.outcome = 'pending'
            ORDER BY e.position
            """,
            row ->
                new Candidate(
                    row.entry(),
                    row.textOrNull("held_by"),
                    row.textOrNull("owner"),
                    row.textOrNull("collected_by")),
            batch.listId(),
            batch.number());
    Map<String, List<Rival>> rivals = rivals(tx, batch);
    List<Entry> send = new ArrayList<>();
    List<Entries.Closing> keptOut = new ArrayList<>();
    Map<String, Entry> firstSent = new HashMap<>();
    String waitFor = null;
    for (Candidate candidate : candidates) {
      Entry entry = candidate.entry();
      Rival rival = strongest(entry, rivals.getOrDefault(entry.userKey(), List.of()));
      String skip = whySkipped(candidate, rival, firstSent.get(entry.userKey()));
      if (candidate.owner() != null && !candidate.owner().equals(entry.userKey())) {
        keptOut.add(new Entries.Closing(entry.position(), Outcome.INVALID, ListSorter.OTHER_USER));
      } else if (skip != null) {
        keptOut.add(new Entries.Closing(entry.position(), Outcome.SKIPPED, skip));
      } else if (rival != null) {
        waitFor = rival.workflowId();
      } else {
        send.add(entry);
        firstSent.putIfAbsent(entry.userKey(), entry);
      }
    }
    return new Screening(send, keptOut, waitFor);
  }

  private static @Nullable String whySkipped(
      Candidate candidate, @Nullable Rival rival, @Nullable Entry inThisCall) {
    if (candidate.collectedBy() != null) {
      return "already collected by " + candidate.collectedBy();
    }
    if (rival != null && rival.kind() != Kind.IN_FLIGHT) {
      return switch (rival.kind()) {
            case COLLECTED -> "already collected by ";
            case REJECTED -> "already rejected for this date in ";
            default -> "in doubt elsewhere, in ";
          }
          + rival.workflowId();
    }
    if (candidate.heldBy() != null) {
      return "on hold, by " + candidate.heldBy();
    }
    return inThisCall != null && maySameDebt(candidate.entry(), inThisCall.reference())
        ? BatchCutter.REPEATED
        : null;
  }

  private static @Nullable Rival strongest(Entry entry, List<Rival> ofItsUser) {
    Rival strongest = null;
    for (Rival rival : ofItsUser) {
      boolean counts =
          rival.kind() == Kind.REJECTED
              ? Objects.equals(entry.reference(), rival.reference())
              : maySameDebt(entry, rival.reference());
      if (counts && (strongest == null || rival.kind().compareTo(strongest.kind()) > 0)) {
        strongest = rival;
      }
    }
    return strongest;
  }

  /** Two entries of one user are two debts only if both say so. */
  private static boolean maySameDebt(Entry entry, @Nullable String otherReference) {
    return entry.reference() == null
        || otherReference == null
        || entry.reference().equals(otherReference);
  }

  /** The entries of this batch's users, in other batches, that stand in its way. */
  private static Map<String, List<Rival>> rivals(Tx tx, BatchRow batch) {
    LocalDate date = batch.collectionDate();
    List<String> days =
        tx.list(
            """
            SELECT collection_date FROM day WHERE collection_date = ? OR last_charged_on >= ?
            UNION
            SELECT l.collection_date FROM attempt a JOIN list l ON l.id = a.list_id
            WHERE a.state IN ('calling', 'resending', 'in_doubt')
            """,
            row -> row.text("collection_date"),
            date,
            date);
    Map<String, List<Rival>> rivals = new HashMap<>();
    for (String day : days) {
      tx.forEach(
          """
          SELECT user_key, reference, outcome, workflow_id, attempt_state, deadline FROM entry_now
          WHERE collection_date || user_key IN
              (SELECT ? || user_key FROM entry WHERE list_id = ? AND batch = ? AND outcome = 'pending')
            AND (list_id <> ? OR batch <> ?)
            AND (outcome = 'in_doubt' OR charged_on >= ? OR (outcome = 'rejected' AND ?))
          """,
          row ->
              new Rival(
                  row.text("user_key"),
                  row.textOrNull("reference"),
                  kind(tx, row),
                  row.text("workflow_id")),
          rival -> rivals.computeIfAbsent(rival.userKey(), user -> new ArrayList<>(1)).add(rival),
          day,
          batch.listId(),
          batch.number(),
          batch.listId(),
          batch.number(),
          date,
          // Banks limit repeats, so only a person or a service sends a rejected entry again.
          batch.daily() && day.equals(date.toString()));
    }
    return rivals;
  }

  private static Kind kind(Tx tx, Row row) throws SQLException {
    Kind kind = Kind.valueOf(row.word("outcome", Outcome.class).name());
    boolean inFlight =
        kind == Kind.IN_DOUBT
            && row.word("attempt_state", AttemptState.class) == AttemptState.CALLING
            && !tx.now().isAfter(row.time("deadline").plus(AttemptRow.GRACE));
    return inFlight ? Kind.IN_FLIGHT : kind;
  }
}
