package winnow.operations.health;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.outbox.Announcements;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** Turns new problems into {@code attention.needed} events. For one thread at a time. */
public final class Announcer {
  /**
   * A problem is announced when two looks in a row have found it, so that a brief one pages nobody.
   */
  public static final Duration LOOK_EVERY = Duration.ofSeconds(10);

  private static final int OPEN_BATCHES_PER_SKIPPED_LOOK = 500;
  private static final int MOST_SKIPPED_LOOKS = 2;

  /** These raise their event where they arise, in the same transaction if there is one. */
  private static final Set<ProblemKind> WITH_OWN_EVENT =
      EnumSet.of(
          ProblemKind.BRAKE,
          ProblemKind.CONTRADICTED,
          ProblemKind.IN_DOUBT,
          ProblemKind.REFUSED,
          ProblemKind.REVIEW,
          ProblemKind.SOURCE,
          ProblemKind.WORKFLOW);

  private record Key(ProblemKind kind, String subject) {
    Key(Problem problem) {
      this(problem.kind(), problem.subject());
    }
  }

  private final Announcements announcements;
  private Set<Key> lastLook = Set.of();
  private int looksToSkip;

  public Announcer(Ledger ledger) {
    announcements = new Announcements(ledger);
  }

  /**
   * Is asked once every {@link #LOOK_EVERY}. A look lists every running workflow, which slows
   * Temporal down when there are thousands. So some looks are skipped then, but never the one that
   * would announce a problem.
   */
  public boolean skipsThisLook() {
    if (looksToSkip == 0) {
      return false;
    }
    looksToSkip--;
    return true;
  }

  public void look(HealthReport report) {
    Set<Key> before = lastLook;
    lastLook = report.problems().stream().map(Key::new).collect(toSet());
    looksToSkip =
        before.containsAll(lastLook)
            ? Math.min(MOST_SKIPPED_LOOKS, report.open().size() / OPEN_BATCHES_PER_SKIPPED_LOOK)
            : 0;
    List<Problem> lasting =
        report.problems().stream().filter(problem -> before.contains(new Key(problem))).toList();
    // A kind with a problem that is new to this worker may be one that was announced before a
    // restart.
    announce(lasting, kind -> report.covers(kind) && lasting.containsAll(report.of(kind)));
  }

  /** For an embedded run, which ends before a second look. */
  public void announceShortfalls() {
    announce(ShortfallChecks.all(announcements.ledger()), kind -> false);
  }

  private void announce(List<Problem> problems, Predicate<ProblemKind> checked) {
    announcements.announce(
        problems.stream()
            .filter(problem -> !WITH_OWN_EVENT.contains(problem.kind()))
            .map(Announcer::announcement)
            .toList(),
        Stream.of(ProblemKind.values()).filter(checked).map(ProblemKind::word).toList());
  }

  private static Announcements.Announcement announcement(Problem problem) {
    String kind = problem.kind().word();
    String text =
        "Winnow needs attention (" + kind + "). " + problem.text() + " See `winnow status`.";
    ObjectNode data =
        Json.MAPPER
            .createObjectNode()
            .put("text", Text.line(text, 3000))
            .put("workflow_id", problem.workflowId())
            .put("cause", kind)
            .put("command", problem.command())
            .put("collection_date", Objects.toString(problem.date(), null));
    return new Announcements.Announcement(kind, problem.subject(), data);
  }
}
