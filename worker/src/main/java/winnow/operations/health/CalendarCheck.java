package winnow.operations.health;

import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Stream;
import winnow.ledger.db.Tx;
import winnow.ledger.shortfall.Acks;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;

/** Holiday files end one day, and Winnow then takes every weekday for a business day. */
final class CalendarCheck {
  static Stream<Problem> find(Situation now) {
    return now.config().holidayFilesEnd().stream()
        .filter(last -> !now.config().today().isBefore(last.minusMonths(1)))
        .filter(last -> !now.ledger().read(tx -> Acks.since(tx, last, warnedFrom(tx, last))))
        .map(
            last ->
                Problem.of(
                        ProblemKind.CALENDAR,
                        last.toString(),
                        "The last holiday in the files of calendar.ics is "
                            + last
                            + ". Winnow knows of none after it, and would send on days when the bank is closed.",
                        Remedy.elsewhere(
                            "Add newer files to calendar.ics, and restart the workers."),
                        new Remedy("If there are no more holidays", Action.ack(last)))
                    .onDate(last));
  }

  private static Instant warnedFrom(Tx tx, LocalDate last) {
    return last.minusMonths(1).atStartOfDay(tx.calendar().zone()).toInstant();
  }

  private CalendarCheck() {}
}
