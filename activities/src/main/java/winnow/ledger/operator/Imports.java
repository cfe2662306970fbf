package winnow.ledger.operator;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.bank.AnsweredLines;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtChanges;
import winnow.ledger.debt.Debts;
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
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;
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
   * A collected entry matches by the rule of {@link #unknown}. One in a call or a doubt matches if
   * either has no reference.
   */
  private static final String SAME_USER =
      PAIR
          + " AND i.collection_date || i.user_key = ? || e.user_key AND CASE WHEN e.outcome = 'collected'"
          + " THEN i.reference IS NULL AND e.collection_date = i.collection_date ELSE i.reference IS NULL OR e.reference IS NULL END LIMIT 1";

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
            List<NewEntry> fresh = ledger.read(tx -> unknown(tx, header, batch));
            known.addAndGet(batch.size() - fresh.size());
            if (!fresh.isEmpty() && draft.add(fresh)) {
              ledger.change(draft::write);
            }
          });
      Result result =
          ledger.write(
              tx -> {
                long listId = draft.finish(tx);
                return new Result(
                    publish(tx, listId, header, began, act),
                    known.get(),
                    BatchAmounts.ofList(tx, listId));
              });
      if (result.imported() == 0) {
        ListDraft.discard(ledger, header.runId());
      }
      if (result.known() > 0) {
        noteThoseThatWinnowCharged(feed, result.imported() == 0 ? act : null, date);
      }
      return result;
    } catch (RefusedListException e) {
      ListDraft.discard(ledger, header.runId());
      throw e;
    }
  }

  /** Makes the stored entries count, if there are any, and returns their number. */
  private static long publish(Tx tx, long listId, ListHeader header, Instant began, Act act) {
    LocalDate date = header.collectionDate();
    long imported = tx.count("SELECT SUM(total) FROM batch WHERE list_id = ?", listId);
    if (imported > 0) {
      refuseIfBeingSent(tx, listId, date, began);
      ListRow list = Publication.makeVisible(tx, listId, header);
      Transitions.noteChargeDay(tx, date, date);
      for (int batch = 1; batch <= list.batches(); batch++) {
        DebtChanges.imported(tx, listId, batch);
      }
      AnsweredLines.closeTransfers(tx);
      act.record(tx, "import", header.workflowId(), null, null, date);
    }
    return imported;
  }

  /**
   * If such a charge comes back, the customer may have paid another way, so a person must decide.
   */
  private void noteThoseThatWinnowCharged(Feed feed, @Nullable Act unrecorded, LocalDate date) {
    AtomicBoolean recorded = new AtomicBoolean();
    feed.inChunks(
        Debts.AT_ONCE,
        some -> {
          List<String> references =
              some.stream()
                  .map(element -> rules.check(0, element).entry().reference())
                  .filter(Objects::nonNull)
                  .distinct()
                  .toList();
          if (!references.isEmpty()) {
            ledger.change(
                tx -> {
                  if (DebtChanges.noteImport(tx, references)) {
                    AnsweredLines.closeTransfers(tx);
                    if (unrecorded != null && !recorded.getAndSet(true)) {
                      unrecorded.record(tx, "import", null, null, null, date);
                    }
                  }
                });
          }
        });
  }

  /** Those that are not on record as paid. */
  private static List<NewEntry> unknown(Tx tx, ListHeader header, List<NewEntry> batch) {
    for (NewEntry added : batch) {
      if (added.outcome() == Outcome.INVALID) {
        throw refusal(
            "entry %s (user %s) is invalid: %s"
                .formatted(added.entry().position(), added.entry().userId(), added.reason()));
      }
    }
    List<NewEntry> valid =
        batch.stream().filter(added -> added.outcome() == Outcome.PENDING).toList();
    Debts debts = new Debts(tx);
    List<String> references =
        valid.stream().map(added -> added.entry().reference()).filter(Objects::nonNull).toList();
    Set<String> paid =
        debts.of(references).stream().filter(Debt::isPaid).map(Debt::reference).collect(toSet());
    return valid.stream()
        .filter(
            added ->
                added.entry().reference() != null
                    ? !paid.contains(added.entry().reference())
                    : !debts.isCharged(added.entry().userKey(), header.collectionDate()))
        .toList();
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
      long list = attempt.listId();
      Optional<String> user =
          tx.find(SAME_REFERENCE, userId, list, attempt.batch(), outcome, listId)
              .or(() -> tx.find(SAME_USER, userId, list, attempt.batch(), outcome, listId, date));
      if (user.isPresent()) {
        throw refusal(
            "user %s is in a call or a doubt of %s. Wait for that call or decide it, and import the file again"
                .formatted(Text.line(user.get(), 300), BatchRow.of(tx, attempt).workflowId()));
      }
    }
  }

  private static RefusedListException refusal(String why) {
    return new RefusedListException("Nothing was imported", why);
  }
}
