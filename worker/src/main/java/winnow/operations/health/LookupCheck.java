package winnow.operations.health;

import java.time.Instant;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.sending.StalledLookups;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** Waiting for a call's result is no problem, unless the look-ups for it get nowhere. */
final class LookupCheck {
  static Stream<Problem> find(Situation now) {
    return now.ledger().read(StalledLookups::find).stream()
        .map(
            stalled ->
                Problem.of(
                    ProblemKind.LOOKUP,
                    "lookup",
                    describe(stalled, now.config().calendar()),
                    new Remedy("To see the last look-up", Action.attempt(stalled.attemptId()))));
  }

  private static String describe(StalledLookups stalled, BusinessCalendar calendar) {
    Instant heldUntil = stalled.heldUntil();
    String cause =
        heldUntil != null
            ? "The provider has asked for no look-ups until " + calendar.show(heldUntil) + "."
            : stalled.lastFailure() != null
                ? "The last look-up failed. " + stalled.lastFailure()
                : "No look-up has ended since then. No worker may be running, or provider.lookup.next may never give null.";
    return "Winnow cannot learn the result of "
        + Text.count(stalled.calls(), "submitted call")
        + ", which the provider may have charged. A look-up has been due since "
        + calendar.show(stalled.since())
        + ". "
        + cause;
  }

  private LookupCheck() {}
}
