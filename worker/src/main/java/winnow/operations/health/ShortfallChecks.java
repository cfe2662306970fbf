package winnow.operations.health;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** Says what a date may have failed to collect, and what to do about it. */
public final class ShortfallChecks {
  static Stream<Problem> find(Situation now) {
    return all(now.ledger());
  }

  static Stream<Problem> all(Ledger ledger) {
    return new Shortfalls(ledger).all().stream().map(shortfall -> problem(ledger, shortfall));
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
    if (shortfall.skipped() > 0) {
      remedies.add(
          new Remedy(
              "Send the skipped entries again, unless that could charge twice",
              Action.recollect(date)));
    }
    remedies.add(new Remedy("See who, and why", Action.leftOut(date)));
    if (shortfall.otherDebts() > 0) {
      remedies.add(
          new Remedy(
              "If you know that they are other debts, give them a due date after the user's last charge",
              Action.recollectAs(date)));
    }
    if (!shortfall.lostRetries().isEmpty()) {
      for (String outcome : List.of("rejected", "returned")) {
        remedies.add(
            new Remedy(
                "To send the " + outcome + " entries yourself, if the scheme's rules allow it",
                Action.recollect(date, outcome)));
      }
    }
    if (shortfall.invalid() > 0) {
      remedies.add(
          Remedy.elsewhere(
              "Correct the invalid entries where they came from, and send them again for their due date."));
    }
    shortfall.smallLists().stream()
        .map(Shortfall.SmallList::due)
        .distinct()
        .map(
            due ->
                new Remedy(
                    "If the source was wrong, fix it and fetch the list again", Action.daily(due)))
        .forEach(remedies::add);
    remedies.add(new Remedy("Once it is dealt with, or nothing is owed", Action.ack(date)));
    // What goes wrong after an ack is a new problem.
    String subject =
        date + ledger.read(tx -> Acks.last(tx, date)).map(at -> " after " + at).orElse("");
    return Problem.of(ProblemKind.SHORTFALL, subject, text(shortfall), remedies).onDate(date);
  }

  private static String text(Shortfall shortfall) {
    StringBuilder text =
        new StringBuilder(
            "Shortfall on "
                + shortfall.date()
                + ": money that is owed may not have been collected.");
    if (shortfall.invalid() > 0) {
      text.append(" Invalid: " + Text.entries(shortfall.invalid()) + ".");
    }
    if (shortfall.otherDebts() > 0) {
      text.append(
          " Skipped for a repeat, charge or doubt that may be another debt: "
              + Text.entries(shortfall.otherDebts())
              + ". If you know that it is, `recollect --as DATE` sends them under a later due date.");
    }
    if (shortfall.uncharged() > 0) {
      text.append(
          " Skipped for a call that then did not charge them: "
              + Text.entries(shortfall.uncharged())
              + ".");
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
    shortfall
        .lostRetries()
        .forEach(
            (why, count) ->
                text.append(" Not retried, since " + why + ": " + Text.entries(count) + "."));
    return text.toString();
  }

  private ShortfallChecks() {}
}
