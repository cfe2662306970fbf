package winnow.operations.health;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.file.Inbox;
import winnow.ledger.bank.InboxFiles;
import winnow.ledger.bank.StatementNames;
import winnow.ledger.bank.UnconfirmedCalls;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.shortfall.Acks;
import winnow.statements.Question;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems that statements raise, and their absence. */
record BankChecks(Config config, Ledger ledger) {
  /** Each problem is announced, so it is the newest that are listed. */
  private static final int MOST_LISTED = 100;

  List<Problem> problems() {
    List<Problem> problems = ledger.read(BankChecks::unmatchedReturns);
    problems.addAll(listNewest(ledger.read(Inbox::problems), this::unreadFile));
    problems.addAll(listNewest(unconfirmedDates(), BankChecks::unconfirmed));
    return problems;
  }

  /** One for each statement, so that a file with thousands of lines hides no other. */
  private static List<Problem> unmatchedReturns(Tx tx) {
    List<WaitingLine.OfStatement> all = WaitingLine.byStatement(tx);
    List<Problem> problems = new ArrayList<>();
    for (WaitingLine.OfStatement statement : newest(all)) {
      for (WaitingLine first : WaitingLine.of(tx, statement, 1)) {
        String name = StatementNames.of(statement, all);
        Problem problem = unmatched(statement, name, first, first.reference(tx));
        problems.add(problem.andUnlisted(statement.lines() - 1));
      }
    }
    return problems;
  }

  private static Problem unmatched(
      WaitingLine.OfStatement statement,
      String name,
      WaitingLine first,
      @Nullable String reference) {
    long number = first.number();
    List<Remedy> remedies = new ArrayList<>();
    if (first.question() == Question.TRANSFER && reference != null) {
      remedies.add(new Remedy("If it paid the debt", Action.withdraw(reference)));
    } else {
      Remedy returned = new Remedy("If you know which debit came back", Action.matchDebit(number));
      Remedy settled = new Remedy("If the debit's money is there", Action.matchSettled(number));
      remedies.addAll(
          first.question() == null
              ? List.of(returned)
              : first.line().bringsMoneyIn() ? List.of(settled) : List.of(returned, settled));
    }
    if (first.knownUser() != null) {
      remedies.add(
          new Remedy(
              "See the debits of user " + first.knownUser(), Action.user(first.knownUser())));
    }
    remedies.add(
        new Remedy("If it is about none, or tells nothing new", Action.ignoreLine(number)));
    remedies.add(
        new Remedy("To list the lines, with the debits that each may mean", Action.shell("match")));
    if (statement.stoppingNoDebt() > 1) {
      remedies.add(
          new Remedy(
              "If the file is another account's",
              Action.shell("match", "--statement", name, "--ignore")));
    }
    return Problem.of(
        ProblemKind.UNMATCHED_RETURN,
        "statement " + statement.id(),
        first.describeSafely()
            + (first.line().bringsMoneyIn()
                ? ""
                : " Money may have gone back that is still on record as collected.")
            + (first.debtsOf() == null
                ? ""
                : " The debts that it may mean are not sent again meanwhile.")
            + (statement.lines() > 1
                ? " It is one of " + Text.number(statement.lines()) + " that wait in "
                : " It is in ")
            + name
            + ".",
        remedies);
  }

  private Problem unreadFile(InboxFiles.Unread file) {
    LocalDate found = config.calendar().dateOf(file.foundAt());
    return Problem.of(
            ProblemKind.STATEMENT,
            file.name() + " " + file.foundAt(),
            "In the inbox, "
                + file.problem()
                + ". None of its lines was taken, so returns may be missing from the record.",
            Remedy.elsewhere("Put a corrected file in its place. The next pass reads it."),
            new Remedy(
                "To see the fault in full", Action.shell("reconcile", "--fetch", "--dry-run")),
            new Remedy("If it is no statement", Action.ack(found)))
        .onDate(found);
  }

  private List<UnconfirmedCalls.OfDate> unconfirmedDates() {
    Duration within = config.bank().expectWithin().orElse(null);
    if (within == null) {
      return List.of();
    }
    return ledger.read(
        tx ->
            UnconfirmedCalls.find(tx, within).stream()
                .filter(calls -> !Acks.since(tx, calls.date(), calls.lastDue()))
                .toList());
  }

  private static Problem unconfirmed(UnconfirmedCalls.OfDate calls) {
    return Problem.of(
            ProblemKind.UNCONFIRMED,
            calls.date().toString(),
            "The bank has said nothing of "
                + Text.count(calls.calls(), "call")
                + " that charged users for "
                + calls.date()
                + ", and statements.expect_within has passed. A statement may be missing, with its returns, or the money may not have arrived.",
            new Remedy(
                "Get the statement from the bank, and read it", Action.shell("reconcile", "FILE")),
            new Remedy("If no statement will come", Action.ack(calls.date())))
        .onDate(calls.date());
  }

  private static <T> List<T> newest(List<T> oldestFirst) {
    return oldestFirst.subList(Math.max(0, oldestFirst.size() - MOST_LISTED), oldestFirst.size());
  }

  private static <T> List<Problem> listNewest(List<T> oldestFirst, Function<T, Problem> problem) {
    return Problem.firstOf(oldestFirst.size(), newest(oldestFirst).stream().map(problem).toList());
  }
}
