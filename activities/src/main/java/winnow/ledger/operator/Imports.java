package winnow.ledger.operator;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListDraft;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.intake.NewEntry;
import winnow.ledger.intake.Publication;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchAmounts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Failures;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.Transitions;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** Records entries that were collected elsewhere, so that no list sends them. It calls nobody. */
public record Imports(Ledger ledger, EntryRules rules) {
  /** A user of the import {@code i} whose debt may be that of an entry {@code e} of one batch. */
  private static final String PAIR =
      "SELECT i.user_id FROM entry e CROSS JOIN entry i WHERE e.list_id = ? AND e.batch = ? AND e.outcome = ? AND e.bank IS DISTINCT FROM 'returned' AND i.list_id + 0 = ?";

  private static final String SAME_REFERENCE = PAIR + " AND i.reference = e.reference LIMIT 1";

  /**
   * A collected entry matches by the rule of {@link #isNew}. One in a call or a doubt matches if
   * either has no reference.
   */
  private static final String SAME_USER =
      PAIR
          + " AND i.collection_date || i.user_key = ? || e.user_key AND CASE WHEN e.outcome = 'collected'"
          + " THEN i.reference IS NULL AND e.collection_date = i.collection_date ELSE i.reference IS NULL OR e.reference IS NULL END LIMIT 1";

  private static final String PAID = "stored = 'collected' AND bank IS DISTINCT FROM 'returned'";

  /**
   * {@code known} entries were on record as collected and not returned, or were repeated in the
   * file.
   */
  public record Result(long imported, long known, Amounts amounts) {}

  /**
   * Takes all the entries or none. Throws {@link RefusedListException}, saying why, if it takes
   * none.
   */
  public Result record(Feed feed, LocalDate due, Act act) {
    LocalDate date = ledger.policy().calendar().collectionDate(due);
    String name = "import-" + due + "-" + UUID.randomUUID().toString().substring(24);
    ListHeader header = ListHeader.ofCommand(name, ListKind.IMPORT, due, date, act.by());
    Instant began = ledger.clock().instant();

    AtomicLong known = new AtomicLong();
    ListDraft draft = new ListDraft(header);
    try {
      ListSorter.cut(
          ledger.policy(),
          rules,
          Elements.of(feed),
          batch -> {
            List<NewEntry> fresh =
                ledger.read(
                    tx -> batch.stream().filter(added -> isNew(tx, header, added)).toList());
            known.addAndGet(batch.size() - fresh.size());
            if (!fresh.isEmpty() && draft.add(fresh)) {
              ledger.change(draft::write);
            }
          });
      Result result =
          ledger.write(
              tx -> {
                long listId = draft.finish(tx);
                long imported = tx.count("SELECT SUM(total) FROM batch WHERE list_id = ?", listId);
                if (imported > 0) {
                  refuseIfBeingSent(tx, listId, date, began);
                  var unused = Publication.makeVisible(tx, listId, header);
                  Transitions.noteChargeDay(tx, date, date);
                  Failures.endRetriesOf(tx, listId);
                  act.record(tx, "import", name, null, null, date);
                }
                return new Result(imported, known.get(), BatchAmounts.ofList(tx, listId));
              });
      if (result.imported() == 0) {
        ListDraft.discard(ledger, header.runId());
      }
      return result;
    } catch (RefusedListException e) {
      ListDraft.discard(ledger, header.runId());
      throw e;
    }
  }

  private static boolean isNew(Tx tx, ListHeader header, NewEntry added) {
    Entry entry = added.entry();
    if (added.outcome() == Outcome.INVALID) {
      throw refusal(
          "entry "
              + entry.position()
              + " (user "
              + entry.userId()
              + ") is invalid: "
              + added.reason());
    }
    if (added.outcome() != Outcome.PENDING) {
      return false;
    }
    if (entry.reference() != null) {
      return !tx.exists(
              "SELECT 1 FROM entry_now WHERE reference = ? AND " + PAID, entry.reference())
          && !tx.exists(
              "SELECT 1 FROM debt WHERE reference = ? AND NOT returned", entry.reference());
    }
    return !tx.exists(
        "SELECT 1 FROM entry_now WHERE collection_date || user_key = ? AND " + PAID,
        header.collectionDate() + entry.userKey());
  }

  /** An entry that is in a call or a doubt, or that was charged while the file was being stored. */
  private static void refuseIfBeingSent(Tx tx, long listId, LocalDate date, Instant began) {
    List<AttemptRow> attempts =
        AttemptRow.where(
            tx,
            "list_id <> ? AND (holds_users OR (charged_on IS NOT NULL AND (deadline >= ? OR decided_at >= ?)))",
            listId,
            began.minus(AttemptRow.GRACE),
            began);
    for (AttemptRow attempt : attempts) {
      Outcome outcome = attempt.holdsUsers() ? Outcome.PENDING : Outcome.COLLECTED;
      Tx.Mapper<String> userId = row -> row.text("user_id");
      tx.find(SAME_REFERENCE, userId, attempt.listId(), attempt.batch(), outcome, listId)
          .or(
              () ->
                  tx.find(
                      SAME_USER, userId, attempt.listId(), attempt.batch(), outcome, listId, date))
          .ifPresent(
              user -> {
                throw refusal(
                    "user "
                        + Text.line(user, 300)
                        + " is in a call or a doubt of "
                        + BatchRow.of(tx, attempt).workflowId()
                        + ". Wait for that call or decide it, and import the file again");
              });
    }
  }

  private static RefusedListException refusal(String why) {
    return new RefusedListException("Nothing was imported", why);
  }
}
