package winnow.ledger.sending;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.entry.Entry;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Overlap;
import winnow.ledger.store.BatchRow;
import winnow.workflows.Outcome;

/**
 * Finds, for each of some entries of one batch, the entries elsewhere that promise 1 counts against
 * it.
 */
final class Rivals {
  private final Tx tx;
  private final BatchRow batch;
  private final Map<LocalDate, LocalDate> firstCollectionDates = new HashMap<>();
  private final Map<String, List<Rival>> byUser = new HashMap<>();
  private final Map<String, List<Rival>> byReference = new HashMap<>();

  /**
   * @param candidates the batch's entries that have this outcome
   * @param debts those of their debts that have other entries
   */
  Rivals(
      Tx tx,
      BatchRow batch,
      Outcome outcome,
      List<Candidate> candidates,
      Collection<Debts.Found> debts,
      Overlap overlap) {
    this.tx = tx;
    this.batch = batch;
    candidates.stream()
        .map(this::countsFrom)
        .min(Comparator.naturalOrder())
        .ifPresent(from -> findByUser(outcome, from, overlap));
    for (Debts.Found found : debts) {
      String reference = found.entry().entry().reference();
      if (reference != null && !byReference.containsKey(reference)) {
        found.debt().entries().forEach(other -> add(byReference, reference, other));
      }
    }
  }

  /** Whether the entry's reference is open, in doubt or collected under another user. */
  boolean belongsToAnotherUser(Candidate candidate) {
    Entry entry = candidate.entry();
    for (Rival rival : byReference.getOrDefault(entry.reference(), List.of())) {
      // A recollect for another user than that of a returned debit has been through review.
      if (rival.kind() != Rival.Kind.REJECTED
          && !rival.entry().userKey().equals(entry.userKey())
          && !(rival.returned() && candidate.lineage() != null)) {
        return true;
      }
    }
    return false;
  }

  List<Rival> of(Candidate candidate) {
    Entry entry = candidate.entry();
    List<Rival> ofItsUser = byUser.getOrDefault(entry.userKey(), List.of());
    List<Rival> ofItsReference = byReference.getOrDefault(entry.reference(), List.of());
    return ofItsUser.isEmpty() && ofItsReference.isEmpty()
        ? List.of()
        : Stream.concat(ofItsReference.stream(), ofItsUser.stream())
            .filter(rival -> counts(candidate, rival))
            .toList();
  }

  private boolean counts(Candidate candidate, Rival rival) {
    Entry entry = candidate.entry();
    boolean sameReference = Objects.equals(entry.reference(), rival.entry().reference());
    LocalDate chargedOn = rival.other().chargedOn();
    return switch (rival.kind()) {
      case OPEN -> false;
      // Banks limit repeats, so only a person or a service sends a rejected entry again.
      case REJECTED ->
          batch.daily()
              && sameReference
              && entry.userKey().equals(rival.entry().userKey())
              && batch.collectionDate().equals(rival.other().list().collectionDate());
      case IN_FLIGHT, SUBMITTED, IN_DOUBT, COLLECTED ->
          (sameReference && entry.reference() != null)
              || (entry.isTwinOf(rival.entry())
                  && (chargedOn == null || !chargedOn.isBefore(countsFrom(candidate))));
    };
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

  private void findByUser(Outcome outcome, LocalDate from, Overlap overlap) {
    List<LocalDate> days =
        tx.list(
            "SELECT collection_date FROM day WHERE collection_date = ? OR last_charged_on >= ?"
                + " UNION SELECT l.collection_date FROM attempt a JOIN list l ON l.id = a.list_id WHERE a.holds_users",
            row -> row.date("collection_date"),
            batch.collectionDate(),
            from);
    if (overlap == Overlap.NONE) {
      days.remove(batch.collectionDate());
    }
    Debts debts = new Debts(tx);
    for (LocalDate day : days) {
      debts.forEachSentTwin(
          batch, outcome, day, from, other -> add(byUser, other.entry().userKey(), other));
    }
  }

  private void add(Map<String, List<Rival>> rivals, String key, DebtEntry other) {
    if (other.key().listId() != batch.listId() || other.key().batch() != batch.number()) {
      Rival.of(other)
          .ifPresent(rival -> rivals.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(rival));
    }
  }
}
