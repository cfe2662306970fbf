package winnow.operations.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import winnow.events.Deliveries;
import winnow.ledger.db.Ledger;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The outages of what Winnow depends on: the ledger, Temporal and webhooks. */
final class ServiceChecks {
  /** A target that neither fails nor takes its events is a problem after this long. */
  private static final Duration LONGEST_DELIVERY = Duration.ofMinutes(15);

  static final Remedy CHECK = new Remedy("To test each connection", Action.shell("check"));

  static Problem ledgerIsDown(String why) {
    return Problem.of(
        ProblemKind.LEDGER, "", why + " Nothing is sent until it can be written again.", CHECK);
  }

  static Problem temporalIsDown(String why, long openEntries) {
    return Problem.of(
        ProblemKind.TEMPORAL,
        "unreachable",
        why + " Until it is back nothing is sent, with " + Text.entries(openEntries) + " open.",
        CHECK);
  }

  static List<Problem> undeliveredEvents(Ledger ledger) {
    List<Problem> problems = new ArrayList<>();
    for (Deliveries.Backlog backlog : new Deliveries(ledger).backlogs()) {
      String why = backlog.problem();
      if (why == null && backlog.oldest().compareTo(LONGEST_DELIVERY) > 0) {
        why = "the oldest has waited for " + Text.count(backlog.oldest().toMinutes(), "minute");
      }
      if (why != null) {
        String text =
            "Undelivered events for %s: %s (%s). Collections go on, and the events are kept."
                .formatted(backlog.key(), backlog.events(), why);
        problems.add(Problem.of(ProblemKind.UNDELIVERED_EVENTS, backlog.key(), text));
      }
    }
    return problems;
  }

  private ServiceChecks() {}
}
