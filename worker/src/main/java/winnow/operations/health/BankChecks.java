package winnow.operations.health;

import java.util.List;
import java.util.stream.Stream;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems that statements raise. */
final class BankChecks {
  /** A statement can have thousands, and each problem is announced. */
  private static final int MOST_LISTED = 10;

  static Stream<Problem> unmatchedReturns(Situation now) {
    long count = now.ledger().read(UnmatchedReturns::count);
    List<Problem> oldest =
        now.ledger().read(tx -> UnmatchedReturns.oldest(tx, MOST_LISTED)).stream()
            .map(waiting -> problem(waiting, count))
            .toList();
    return Problem.firstOf(count, oldest).stream();
  }

  private static Problem problem(UnmatchedReturns.Waiting waiting, long count) {

    return Problem.of(
        ProblemKind.UNMATCHED_RETURN,
        String.valueOf(waiting.number()),
        "Bank line "
            + waiting.number()
            + " ("
            + waiting.line().withoutUser().describe()
            + ") is unmatched: "
            + waiting.why()
            + ". Money may have gone back that is still on record as collected."
            + (count > MOST_LISTED
                ? " It is one of " + Text.number(count) + ", which `winnow match` lists."
                : ""),
        new Remedy("If you know which debit came back", Action.matchDebit(waiting.number())),
        new Remedy(
            "If it is about none, or tells nothing new", Action.match(waiting.number(), "ignore")));
  }

  private BankChecks() {}
}
