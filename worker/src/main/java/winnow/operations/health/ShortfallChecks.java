package winnow.operations.health;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Overpayments;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.ShortfallCause;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** Says what a date may have failed to collect, and what to do about it. */
public final class ShortfallChecks {
  static List<Problem> all(Ledger ledger) {
    return new Shortfalls(ledger).all().stream().map(one -> problem(ledger, one)).toList();
  }

  static List<Problem> overpaid(Ledger ledger) {
    return ledger.snapshot(Overpayments::unseen).stream().map(one -> problem(ledger, one)).toList();
  }

  private static Problem problem(Ledger ledger, Overpayments.OnDate found) {
    String text =
        "Customers may have paid too much on "
            + found.date()
            + "."
            + (found.twice() == 0
                ? ""
                : " With two charges that stand: " + Text.count(found.twice(), "debt") + ".")
            + (found.withdrawn() == 0
                ? ""
                : " Charged by a call that was open when they were withdrawn: "
                    + Text.count(found.withdrawn(), "debt")
                    + ".")
            + (found.references().isEmpty()
                ? ""
                : " The first references: " + String.join(", ", found.references()) + ".");
    return Problem.of(
            ProblemKind.OVERPAID,
            subject(ledger, found.date()),
            text,
            Remedy.elsewhere(
                "Check each debt with `winnow user`, and refund what was paid too much. Winnow refunds nobody."),
            new Remedy("Once that is done", Action.ack(found.date())))
        .onDate(found.date());
  }

  /** What goes wrong after an ack is a new problem. */
  private static String subject(Ledger ledger, LocalDate date) {
    return date + ledger.read(tx -> Acks.last(tx, date)).map(at -> " after " + at).orElse("");
  }

  /** The shortfall of one collection date, if it has one. */
  public static Optional<Problem> on(Ledger ledger, LocalDate date) {
    return Optional.of(ledger.snapshot(tx -> Shortfalls.on(tx, date)))
        .filter(shortfall -> !shortfall.isEmpty())
        .map(shortfall -> problem(ledger, shortfall));
  }

  private static Problem problem(Ledger ledger, Shortfall shortfall) {
    LocalDate date = shortfall.date();
    List<Remedy> remedies = new ArrayList<>();
    Shortfall.Sendable sendable = shortfall.sendable();
    for (RecollectChoice.Pick pick : sendable.byDate()) {
      remedies.add(
          pick == RecollectChoice.Pick.SKIPPED
              ? new Remedy(
                  "Send the skipped entries again, unless that could charge twice",
                  Action.recollect(date))
              : new Remedy(
                  "To send the date's "
                      + pick.word()
                      + " entries yourself, if the scheme's rules allow it",
                  Action.recollect(date, pick.word())));
    }
    remedies.add(new Remedy("See who, and why", Action.leftOut(date)));
    if (sendable.underALaterDate()) {
      remedies.add(
          new Remedy(
              "If you know that they are other debts, give them a due date after the user's last charge",
              Action.recollectAs(date)));
    }
    if (!sendable.byName().isEmpty()) {
      remedies.add(
          new Remedy(
              "If you know that a debt is still owed, and may be sent again",
              Action.recollect(sendable.byName())));
    }
    if (shortfall.count(ShortfallCause.REUSED) + shortfall.count(ShortfallCause.OTHER_AMOUNT) > 0) {
      remedies.add(
          Remedy.elsewhere(
              "If it is a new debt, give it a reference of its own and list it again."));
    }
    if (shortfall.count(ShortfallCause.INVALID) + shortfall.count(ShortfallCause.INVALID_AT_SOURCE)
        > 0) {
      remedies.add(
          Remedy.elsewhere(
              "Correct the invalid entries where they came from, and send them again for their due date."));
    }
    for (LocalDate due :
        shortfall.smallLists().stream().map(Shortfall.SmallList::due).distinct().toList()) {
      remedies.add(
          new Remedy(
              "If the source was wrong, fix it and fetch the list again", Action.daily(due)));
    }
    remedies.add(new Remedy("Once it is dealt with, or nothing is owed", Action.ack(date)));
    return Problem.of(ProblemKind.SHORTFALL, subject(ledger, date), text(shortfall), remedies)
        .onDate(date);
  }

  private static String text(Shortfall shortfall) {
    StringBuilder text =
        new StringBuilder(
            "Shortfall on "
                + shortfall.date()
                + ": money that is owed may not have been collected.");
    shortfall
        .entries()
        .forEach(
            (cause, count) -> text.append(" " + cause.text() + ": " + Text.entries(count) + "."));
    if (shortfall.sendable().underALaterDate()) {
      text.append(
          " If they are other debts, `recollect --as DATE` sends them under a later due date.");
    }
    if (shortfall.count(ShortfallCause.UNLISTED) + shortfall.count(ShortfallCause.UNLISTED_RETURNED)
        > 0) {
      text.append(
          " If the source never lists a debt again once it was sent, set source.confirm: false.");
    }
    for (Shortfall.SmallList list : shortfall.smallLists()) {
      text.append(
          " The daily list due "
              + list.due()
              + " has "
              + Text.entries(list.entries())
              + ", and the smallest of the last 35 days had "
              + Text.number(list.smallestUsual())
              + ".");
    }

    return text.toString();
  }

  private ShortfallChecks() {}
}
