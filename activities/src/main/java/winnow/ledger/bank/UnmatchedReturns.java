package winnow.ledger.bank;

import com.google.common.base.Strings;
import java.util.List;
import java.util.function.BiFunction;
import winnow.entry.Money;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Transitions;
import winnow.statements.StatementLine;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** The returns that matched no debit, and a person's decision on each. */
public record UnmatchedReturns(Ledger ledger) {
  /** A return that waits for {@code winnow match}. */
  public record Waiting(long number, StatementLine line, String why) {
    public LineResult result() {
      return new LineResult("the feed", line, LineResult.Kind.UNMATCHED, 0, why, number);
    }

    public String describe() {
      return "Bank line " + number + " (" + line.describe() + ") is unmatched: " + why + ".";
    }
  }

  public static long count(Tx tx) {
    return tx.count("SELECT COUNT(*) FROM bank_line WHERE state = 'unmatched'");
  }

  public static List<Waiting> oldest(Tx tx, int limit) {
    return where(tx, "ORDER BY id LIMIT ?", limit);
  }

  private static List<Waiting> where(Tx tx, String rest, Object... args) {
    return tx.list(
        "SELECT id, line, why FROM bank_line WHERE state = 'unmatched' " + rest,
        row ->
            new Waiting(
                row.number("id"),
                Json.MAPPER.convertValue(Json.read(row.text("line")), StatementLine.class),
                row.text("why")),
        args);
  }

  /** Records the line as the return of this debit, whatever its amount or its IDs say. */
  public DecisionResult match(long number, String debitName, Act act) {
    return decide(
        number,
        (tx, waiting) -> {
          StoredDebit debit = new Debits().named(tx, debitName.strip()).orElse(null);
          if (debit == null) {
            return refused(
                "The ledger has no debit "
                    + Text.line(debitName, 80)
                    + ". `winnow user` shows the debit IDs of a user or a reference.");
          }
          if (!debit.isCharged() && !debit.callIsOpen()) {
            return refused(
                "The debit "
                    + debit.name()
                    + " was not charged, so its return means nothing. If the line is about it, use --ignore.");
          }
          BatchRow batch = BatchRow.get(tx, debit.entry().listId(), debit.entry().batch());
          BankFacts.add(tx, debit.fact(waiting.line(), true));
          Transitions.takeBankFacts(tx, batch);
          close(tx, number, "matched");
          withNote(act, "bank line " + number + " returns " + debit.name())
              .record(
                  tx,
                  "match",
                  batch.workflowId(),
                  debit.attempt(),
                  debit.userKey(),
                  batch.collectionDate());
          return new DecisionResult(
              true,
              "The debit "
                  + debit.name()
                  + (debit.amount() instanceof Money money ? " of " + money : "")
                  + (debit.isCharged()
                      ? " is on record as returned."
                      : " will count as returned if its call ends with a charge."));
        });
  }

  public DecisionResult ignore(long number, Act act) {
    return decide(
        number,
        (tx, waiting) -> {
          close(tx, number, "ignored");
          withNote(act, "bank line " + number + " is ignored").record(tx, "match");
          return new DecisionResult(
              true, "Bank line " + number + " is ignored. No debit was changed.");
        });
  }

  private DecisionResult decide(long number, BiFunction<Tx, Waiting, DecisionResult> decision) {
    return ledger.write(
        tx ->
            where(tx, "AND id = ?", number).stream()
                .findAny()
                .map(waiting -> decision.apply(tx, waiting))
                .orElse(
                    refused(
                        "Bank line "
                            + number
                            + " is not waiting to be matched. `winnow match` lists those that are.")));
  }

  private static DecisionResult refused(String why) {
    return new DecisionResult(false, why + " Nothing was changed.");
  }

  private static void close(Tx tx, long number, String state) {
    tx.update("UPDATE bank_line SET state = ? WHERE id = ?", state, number);
  }

  private static Act withNote(Act act, String what) {
    return new Act(act.by(), what + (act.note() == null ? "" : ": " + act.note()));
  }

  /**
   * A return that waited for this call to end can no longer take effect, since adopt-ledger has put
   * a new attempt in its place. A person must say whether it returns that attempt's charge.
   */
  public static void addForAdoptedCall(Tx tx, AttemptRow call) {
    for (BankFacts.Fact fact : returnsWaitingFor(tx, call)) {
      StoredDebit debit =
          new Debits().named(tx, call.id() + "/" + fact.entry().position()).orElseThrow();
      Debits.sinceAdoption(tx, debit)
          .ifPresent(
              later -> {
                var unused =
                    SeenLines.add(tx, debit.returnLine(fact), 0, 1, LineMatcher.adoptedAs(later));
              });
    }
  }

  private static List<BankFacts.Fact> returnsWaitingFor(Tx tx, AttemptRow call) {
    return tx.list(
        "SELECT * FROM bank_fact WHERE list_id = ? AND batch = ? AND round = ? AND state = 'returned' AND NOT applied ORDER BY position",
        row ->
            new BankFacts.Fact(
                row.entryKey(),
                call.round(),
                BankState.RETURNED,
                Strings.emptyToNull(row.text("code")),
                row.dateOrNull("bank_date"),
                row.flag("named")),
        call.listId(),
        call.batch(),
        call.round());
  }
}
