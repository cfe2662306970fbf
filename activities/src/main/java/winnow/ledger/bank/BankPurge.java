package winnow.ledger.bank;

import java.time.Instant;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.workflows.format.Json;

/** A purge's part in what the bank has said. */
public final class BankPurge {
  /** Forgets the facts of a list's batches, from the first to the last. */
  public static void forgetBatches(Tx tx, long listId, int first, int last) {
    String batches = " WHERE list_id = ? AND batch BETWEEN ? AND ?";
    String noteDays =
        "INSERT INTO unlisted_day (booked_on, cause) SELECT DISTINCT %1$s, 'purged' FROM %2$s"
            + batches
            + " AND %1$s || '' IS NOT NULL ON CONFLICT DO NOTHING";
    tx.update(noteDays.formatted("booked_on", "bank_fact"), listId, first, last);
    tx.update(noteDays.formatted("returned_on", "undone_return"), listId, first, last);
    tx.update(noteDays.formatted("undone_on", "undone_return"), listId, first, last);
    tx.update("DELETE FROM bank_fact" + batches, listId, first, last);
    tx.update("DELETE FROM undone_return" + batches, listId, first, last);
    // A line that waits goes on stopping a debt with a reference.
    tx.update("UPDATE questioned_debt SET user_key = ''" + batches, listId, first, last);
  }

  /** Forgets the lines that were read before this moment. One that waits loses only its user. */
  public static void forgetLines(Ledger ledger, Instant before) {
    ledger.changeThenSleep(
        tx ->
            tx.update(
                "UPDATE bank_line SET line = NULL, why = NULL, known_as = NULL, user_key = NULL WHERE state <> 'unmatched' AND line IS NOT NULL AND found_at < ?",
                before));
    String withUser = "AND user_key IS NOT NULL AND found_at < ? LIMIT 2000";
    while (!ledger.read(tx -> WaitingLine.where(tx, withUser, before)).isEmpty()) {
      ledger.changeThenSleep(
          tx ->
              tx.each(
                  "UPDATE bank_line SET line = ?, user_key = NULL WHERE id = ?",
                  WaitingLine.where(tx, withUser, before),
                  waiting -> Tx.args(Json.write(withoutUser(waiting)), waiting.number())));
    }
  }

  private static StatementLine withoutUser(WaitingLine waiting) {
    StatementLine line = waiting.line();
    String reference =
        line.referenceMayBeAUser() && waiting.knownAs() == null ? null : line.ids().reference();
    return line.with(new StatementLine.Ids(line.ids().debitId(), reference, null));
  }

  private BankPurge() {}
}
