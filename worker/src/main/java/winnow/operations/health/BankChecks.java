package winnow.operations.health;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.file.Inbox;
import winnow.ledger.bank.InboxFiles;
import winnow.ledger.bank.StatementNames;
import winnow.ledger.bank.UnconfirmedCalls;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.shortfall.Acks;
import winnow.statements.Question;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems that statements raise, and their absence. */
final class BankChecks {
  /** Each problem is announced, so it is the newest that are listed. */
  private static final int MOST_LISTED = 100;

  /** One for each statement, so that a file with thousands of lines hides no other. */
  static Stream<Problem> unmatchedReturns(Situation now) {
    return now
        .ledger()
        .read(
            tx -> {
              List<WaitingLine.OfStatement> all = WaitingLine.byStatement(tx);
              List<Problem> problems = new ArrayList<>();
              for (WaitingLine.OfStatement statement : newest(all)) {
                for (WaitingLine first : WaitingLine.of(tx, statement, 1)) {
                  problems.addAll(
                      Problem.firstOf(
                          statement.lines(),
                          List.of(
                              problem(
                                  statement,
                                  StatementNames.of(statement, all),
                                  first,
                                  first.reference(tx)))));
                }
              }
              return problems;
            })
        .stream();
  }

  private static Problem problem(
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
        new Remedy("If it is about none, or tells nothing new", Action.match(number, "ignore")));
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

  static Stream<Problem> unreadFiles(Situation now) {
    List<InboxFiles.Unread> files = now.ledger().read(Inbox::problems);
    return Problem.firstOf(
        files.size(), newest(files).stream().map(file -> problem(now, file)).toList())
        .stream();
  }

  private static Problem problem(Situation now, InboxFiles.Unread file) {
    LocalDate found = now.config().calendar().dateOf(file.foundAt());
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

  static Stream<Problem> unconfirmed(Situation now) {
    Duration within = now.config().bank().expectWithin().orElse(null);
    if (within == null) {
      return Stream.empty();
    }
    List<UnconfirmedCalls.OfDate> dates =
        now.ledger()
            .read(
                tx ->
                    UnconfirmedCalls.find(tx, within).stream()
                        .filter(calls -> !Acks.since(tx, calls.date(), calls.lastDue()))
                        .toList());
    return Problem.firstOf(dates.size(), newest(dates).stream().map(BankChecks::problem).toList())
        .stream();
  }

  private static Problem problem(UnconfirmedCalls.OfDate calls) {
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

  private BankChecks() {}
}
