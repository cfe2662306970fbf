package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.entry.Entry;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Overlap;
import winnow.ledger.store.BatchRow;
import winnow.workflows.Outcome;

/**
 * Finds, for each of some entries of one batch, the entries elsewhere that promise 1 counts against
 * it.
 */
final class Rivals {
  private static final String OWN =
      " FROM entry WHERE list_id = :list AND batch = :batch AND outcome = :outcome";
  private static final String ELSEWHERE = " AND (list_id <> :list OR batch <> :batch)";

  /** Leaves out entries that {@link #counts} never counts. One user can have thousands of them. */
  private static final String NOT_ANOTHER_REFERENCE =
      " AND (reference IS NULL OR reference IN (SELECT reference"
          + OWN
          + ") OR user_key IN (SELECT user_key"
          + OWN
          + " AND reference || '' IS NULL))";

  private final Tx tx;
  private final BatchRow batch;
  private final Map<String, Object> args = new HashMap<>();
  private final Map<LocalDate, LocalDate> firstCollectionDates = new HashMap<>();
  private final Map<String, List<Rival>> byUser = new HashMap<>();
  private final Map<String, List<Rival>> byReference = new HashMap<>();

  /** {@code candidates} are the batch's entries that have this outcome. */
  Rivals(Tx tx, BatchRow batch, Outcome outcome, List<Candidate> candidates, Overlap overlap) {
    this.tx = tx;
    this.batch = batch;
    args.putAll(Map.of("list", batch.listId(), "batch", batch.number(), "outcome", outcome));
    candidates.stream()
        .map(this::countsFrom)
        .min(Comparator.naturalOrder())
        .ifPresent(from -> findByUser(from, overlap));
    if (overlap == Overlap.POSSIBLE
        && candidates.stream().anyMatch(candidate -> candidate.entry().reference() != null)) {
      findByReference();
    }
  }

  /** Whether the entry's reference is open, in doubt or collected under another user. */
  boolean belongsToAnotherUser(Candidate candidate) {
    Entry entry = candidate.entry();
    // A recollect for another user than that of a returned debit has been through review.
    return byReference.getOrDefault(entry.reference(), List.of()).stream()
        .anyMatch(
            rival ->
                !rival.entry().userKey().equals(entry.userKey())
                    && !(rival.returned() && candidate.lineage() != null));
  }

  List<Rival> of(Candidate candidate) {
    Entry entry = candidate.entry();
    List<Rival> ofItsUser = byUser.getOrDefault(entry.userKey(), List.of());
    List<Rival> ofItsReference = byReference.getOrDefault(entry.reference(), List.of());
    return ofItsUser.isEmpty() && ofItsReference.isEmpty()
        ? List.of()
        : Stream.concat(
                ofItsReference.stream().filter(rival -> rival.kind() != Rival.Kind.OPEN),
                ofItsUser.stream().filter(rival -> counts(candidate, rival)))
            .toList();
  }

  private boolean counts(Candidate candidate, Rival ofItsUser) {
    Entry entry = candidate.entry();
    if (ofItsUser.kind() == Rival.Kind.REJECTED) {
      return Objects.equals(entry.reference(), ofItsUser.entry().reference());
    }
    LocalDate chargedOn = ofItsUser.chargedOn();
    return entry.isTwinOf(ofItsUser.entry())
        && (chargedOn == null || !chargedOn.isBefore(countsFrom(candidate)));
  }

  /**
   * A charge of its user on or after this day counts against an entry. It is the list's collection
   * date, unless the calendar gave its due date an earlier one for another list. No list is charged
   * before its collection date, so this covers every charge that was made for the same due date.
   */
  private LocalDate countsFrom(Candidate candidate) {
    LocalDate from =
        firstCollectionDates.computeIfAbsent(candidate.dueDate(batch), this::firstCollectionDate);
    Lineage lineage = candidate.lineage();
    return lineage != null && lineage.screenFrom().isBefore(from) ? lineage.screenFrom() : from;
  }

  private LocalDate firstCollectionDate(LocalDate due) {
    return tx.find(
            "SELECT collection_date FROM stored_list WHERE due_date = ? AND collection_date < ? ORDER BY 1 LIMIT 1",
            row -> row.date("collection_date"),
            due,
            batch.collectionDate())
        .orElse(batch.collectionDate());
  }

  private void findByUser(LocalDate from, Overlap overlap) {
    String date = batch.collectionDate().toString();
    List<String> days =
        tx.list(
            "SELECT collection_date FROM day WHERE collection_date = ? OR last_charged_on >= ?"
                + " UNION SELECT l.collection_date FROM attempt a JOIN list l ON l.id = a.list_id WHERE a.holds_users",
            row -> row.text("collection_date"),
            date,
            from);
    if (overlap == Overlap.NONE) {
      days.remove(date);
    }
    args.put("from", from);
    for (String day : days) {
      args.put("day", day);
      // Banks limit repeats, so only a person or a service sends a rejected entry again.
      args.put("rejections_count", batch.daily() && day.equals(date));
      tx.forEach(
          Rival.SELECT
              + " WHERE collection_date || user_key IN (SELECT :day || user_key"
              + OWN
              + ")"
              + ELSEWHERE
              + NOT_ANOTHER_REFERENCE
              + " AND (may_be_charged OR charged_on >= :from OR (outcome = 'rejected' AND :rejections_count))",
          row -> Rival.of(tx, row),
          rival ->
              byUser
                  .computeIfAbsent(rival.entry().userKey(), user -> new ArrayList<>(1))
                  .add(rival),
          args);
    }
  }

  private void findByReference() {
    String references = " WHERE reference IN (SELECT reference" + OWN + ")";
    tx.forEach(
        Rival.SELECT
            + references
            + ELSEWHERE
            + " AND (stored = 'collected' OR (stored = 'pending' AND attempt_id IS NOT NULL))",
        row -> Rival.of(tx, row),
        rival ->
            byReference
                .computeIfAbsent(
                    requireNonNull(rival.entry().reference()), key -> new ArrayList<>(1))
                .add(rival),
        args);
  }
}
