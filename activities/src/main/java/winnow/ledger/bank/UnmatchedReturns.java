package winnow.ledger.bank;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import winnow.entry.References;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.RetryPlan;
import winnow.ledger.debt.Unblocked;
import winnow.ledger.sending.Outcomes;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BatchRow;
import winnow.statements.Question;
import winnow.statements.StatementLine;
import winnow.workflows.UserId;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Text;

/** A person's decisions on the unmatched returns and the lines in question. */
public record UnmatchedReturns(Ledger ledger) {
  public static long count(Tx tx) {
    return tx.count("SELECT COUNT(*) FROM bank_line WHERE state = 'unmatched'");
  }

  /** Records the line as the return of this debit, whatever its amount says. */
  public DecisionResult match(long number, String debitName, Act act) {
    DecisionResult result = decide(number, debitName, BankState.RETURNED, act);
    AnsweredLines.closeBookedRejections(ledger);
    return result;
  }

  /** Records that this debit's money is there, which undoes any return of it. */
  public DecisionResult matchAsSettled(long number, String debitName, Act act) {
    return decide(number, debitName, BankState.SETTLED, act);
  }

  private DecisionResult decide(long number, String debitName, BankState state, Act act) {
    return decide(
        number,
        (tx, waiting) -> {
          StoredDebit debit = new Debits().named(tx, debitName.strip()).orElse(null);
          if (debit == null) {
            return refused(
                "The ledger has no debit %s. `winnow user` shows the debit IDs of a user or a reference."
                    .formatted(Text.line(debitName, 80)));
          }
          String objection = objection(tx, waiting.line(), debit, state);
          return objection != null ? refused(objection) : record(tx, waiting, debit, state, act);
        });
  }

  private static @Nullable String objection(
      Tx tx, StatementLine line, StoredDebit debit, BankState state) {
    String other = otherName(tx, line, debit);
    if (other != null) {
      return "The line names " + other + ", and not the " + debit.describe() + ".";
    }
    if (!debit.isCharged() && !debit.callIsOpen()) {
      String why =
          state == BankState.RETURNED
              ? "its return means nothing. If the line is about it, use --ignore."
              : "it cannot be settled. If the debt was paid another way, withdraw it and ignore the line.";
      return "The debit " + debit.name() + " was not charged, so " + why;
    }
    return state == BankState.RETURNED && new DebitFacts(tx, debit).isReturnedAlready(line)
        ? "The debit "
            + debit.name()
            + " is on record as returned already. If the line repeats that, use --ignore. If the money is back, add --settled."
        : null;
  }

  /** A user or a reference that the line names and the ledger knows, if the debit is not theirs. */
  private static @Nullable String otherName(Tx tx, StatementLine line, StoredDebit debit) {
    StatementLine.Ids ids = line.ids();
    StoredDebit named =
        ids.debitId() == null ? null : new Debits().named(tx, ids.debitId()).orElse(null);
    if (named != null) {
      boolean same =
          named.reference() != null
              ? named.reference().equals(debit.reference())
              : named.userKey().equals(debit.userKey());
      return same ? null : "the " + named.describe();
    }
    String reference = ids.reference();
    String user = ids.userId() == null && line.referenceMayBeAUser() ? reference : ids.userId();
    boolean isItsUser = user != null && UserId.keyOf(user).equals(debit.userKey());
    // Where the line's reference and its user disagree, a person may choose either.
    if (reference != null && !Debits.entriesOf(tx, reference).isEmpty()) {
      boolean ofAnotherUser =
          Debits.withReference(tx, reference).stream()
              .noneMatch(own -> own.userKey().equals(debit.userKey()));
      return References.keyOf(reference).equals(debit.reference()) || (isItsUser && ofAnotherUser)
          ? null
          : "the reference " + reference;
    }
    return user == null || isItsUser || Debits.ofUser(tx, user).isEmpty()
        ? null
        : "the user " + user;
  }

  private static DecisionResult record(
      Tx tx, WaitingLine waiting, StoredDebit debit, BankState state, Act act) {
    BatchRow batch = BatchRow.get(tx, debit.entry().listId(), debit.entry().batch());
    DebitFacts facts = new DebitFacts(tx, debit);
    boolean undoes = state == BankState.SETTLED && facts.has(BankState.RETURNED);
    BankFacts.Fact booked = facts.bookedReturn();
    StatementLine settlement =
        state == BankState.RETURNED
            ? facts.settlementToAskAbout(waiting.line(), state, waiting.bookedOn())
            : null;
    BankFacts.Fact fact = facts.add(waiting.line(), state, true, waiting.bookedOn());
    // A reversal may be read before its return, which must then not be taken for a new one.
    boolean reverses =
        waiting.question() == Question.REVERSAL || waiting.question() == Question.DISHONOURED;
    if (undoes || (state == BankState.SETTLED && reverses)) {
      BankFacts.undoReturn(
          tx, debit.entry(), debit.round(), waiting.number(), booked, waiting.bookedOn());
    }
    // Money that undoes a booked return is listed with that return, and nowhere else.
    boolean undoesBooking = undoes && booked != null;
    if (undoesBooking && waiting.question() == Question.PAID_AFTER_FAILURE) {
      BankFacts.unbookSettlement(tx, debit.entry(), debit.round(), waiting.bookedOn());
    }
    if (fact != null) {
      BankFacts.add(tx, List.of(undoesBooking ? fact.unbooked() : fact));
    }
    List<String> freed = waiting.close(tx, false);
    // Read again, the line fits this debit, and that is no news.
    tx.update(
        "UPDATE bank_line SET candidates = 1 WHERE id = ? AND candidates = 0", waiting.number());
    String asked = settlement == null ? "" : askAbout(tx, settlement, debit, waiting);
    Outcomes.takeBankFacts(tx, batch);
    UnconfirmedCalls.heardOf(tx, batch);
    AnsweredLines.closeSums(tx);
    String verb = state == BankState.RETURNED ? " returns " : " settles ";
    act.about("bank line " + waiting.number() + verb + debit.name())
        .record(
            tx,
            "match",
            batch.workflowId(),
            debit.attempt(),
            debit.userKey(),
            batch.collectionDate());
    RetryPlan retry =
        new Debts(tx).at(debit.entry()).map(found -> found.debt().plannedRetry()).orElse(null);
    return new DecisionResult(
        true,
        "The "
            + debit.describe()
            + (debit.isCharged()
                ? " is on record as " + state.word() + "."
                : " will count as " + state.word() + " if its call ends with a charge.")
            + (undoes ? " Its return is undone." : "")
            + (retry == null || state == BankState.SETTLED
                ? ""
                : " A retry is planned for " + retry.retryOn() + ".")
            + asked
            + Unblocked.after(tx, freed).advice());
  }

  /** The new line is listed with the statement of the one that was matched. */
  private static String askAbout(
      Tx tx, StatementLine settlement, StoredDebit debit, WaitingLine matched) {
    long statement = tx.count("SELECT statement_id FROM bank_line WHERE id = ?", matched.number());
    KnownName name = KnownName.of(tx, settlement, debit, new UserDebits(tx));
    long number =
        new SeenLines(tx, statement, matched.statement())
            .addWaiting(settlement, Match.Unmatched.about(settlement, debit), name);
    return " The bank also settled it on %s, so its debt is not sent again until bank line %s is decided."
        .formatted(settlement.date(), number);
  }

  public DecisionResult ignore(long number, Act act) {
    return decide(
        number,
        (tx, waiting) -> {
          List<String> freed = waiting.close(tx, true);
          AnsweredLines.closeSums(tx);
          act.about("bank line " + number + " is ignored").record(tx, "match");
          String done = "Bank line " + number + " is ignored. No debit was changed.";
          return new DecisionResult(true, done + Unblocked.after(tx, freed).advice());
        });
  }

  /** Ignores those lines of one file that stop no debt. */
  public DecisionResult ignoreStatement(String name, Act act) {
    return ledger.write(tx -> ignoreStatement(tx, name, act));
  }

  private static DecisionResult ignoreStatement(Tx tx, String name, Act act) {
    List<WaitingLine.OfStatement> all = WaitingLine.byStatement(tx);
    List<WaitingLine.OfStatement> chosen = StatementNames.select(all, name);
    if (chosen.isEmpty()) {
      return refused(
          "No line of a statement named %s is waiting. `winnow match` lists those that are."
              .formatted(Text.line(name, 200)));
    }
    if (StatementNames.areSeveralFiles(chosen, name)) {
      String names =
          chosen.stream().limit(20).map(one -> StatementNames.of(one, all)).collect(joining(", "));
      return refused("Several statements have this name. Give one of these: " + names + ".");
    }
    long ignored = 0;
    long left = 0;
    for (WaitingLine.OfStatement statement : chosen) {
      ignored += statement.stoppingNoDebt();
      left += statement.lines() - statement.stoppingNoDebt();
      tx.update(
          "UPDATE bank_line SET state = 'ignored' WHERE state = 'unmatched' AND statement_id = ? AND debts_of + 0 IS NULL",
          statement.id());
    }
    String done = "Ignored " + Text.count(ignored, "line") + " of " + Text.line(name, 200);
    act.about(done).record(tx, "match");
    String rest =
        " Left to decide, since each may be about a debt of this ledger: %s. `winnow match` lists them."
            .formatted(Text.count(left, "line"));
    return new DecisionResult(true, done + ". No debit was changed." + (left == 0 ? "" : rest));
  }

  private DecisionResult decide(long number, BiFunction<Tx, WaitingLine, DecisionResult> decision) {
    DecisionResult notWaiting =
        refused(
            "Bank line "
                + number
                + " is not waiting to be matched. `winnow match` lists those that are.");
    return ledger.write(
        tx ->
            WaitingLine.find(tx, number).map(line -> decision.apply(tx, line)).orElse(notWaiting));
  }

  private static DecisionResult refused(String why) {
    return new DecisionResult(false, why + " Nothing was changed.");
  }

  /**
   * A return that waited for this call to end can no longer take effect, since adopt-ledger has put
   * a new attempt in its place. A person must say whether it returns that attempt's charge.
   */
  public static void addForAdoptedCall(Tx tx, AttemptRow call) {
    SeenLines lines = new SeenLines(tx, 0, "adopt-ledger");
    for (BankFacts.Fact fact : BankFacts.returnsWaitingFor(tx, call)) {
      StoredDebit debit =
          new Debits().named(tx, call.id() + "/" + fact.entry().position()).orElseThrow();
      StatementLine line = debit.lineOf(fact);
      StoredDebit later = Debits.sinceAdoption(tx, debit).orElse(null);
      if (later != null) {
        KnownName name = KnownName.of(tx, line, debit, new UserDebits(tx));
        var unused = lines.addWaiting(line, LineMatcher.adoptedAs(later), name);
      }
    }
  }

  /** For the migration: the unmatched returns of format 2 do not say which debts they may mean. */
  public static void stopDebtsOfStoredLines(Tx tx) {
    Debits debits = new Debits();
    BatchCreditMatcher batchCredits = new BatchCreditMatcher();
    List<WaitingLine> some = WaitingLine.where(tx, "ORDER BY id LIMIT 2000");
    while (!some.isEmpty()) {
      LineMatcher matcher =
          new LineMatcher(tx, debits, batchCredits, some.stream().map(WaitingLine::line).toList());
      SeenLines lines = new SeenLines(tx, 0, "");
      for (WaitingLine waiting : some) {
        Match match = matcher.match(waiting.line());
        lines.describe(
            waiting.number(),
            waiting.line(),
            waiting.bookedOn(),
            match instanceof Match.Found found
                ? List.of(found.debits().get(0).entry())
                : ((Match.Unmatched) match).entries(),
            matcher.knownName(waiting.line()));
      }
      long last = some.get(some.size() - 1).number();
      some = WaitingLine.where(tx, "AND id > ? ORDER BY id LIMIT 2000", last);
    }
  }
}
