package winnow.operations.health;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that needs a person.
 *
 * @param subject tells this problem from others of its kind, and stays the same while it lasts, so
 *     that it is announced once
 * @param text what is wrong, as whole sentences on one line. It names no user, since it reaches
 *     Temporal's history and the {@code notify} targets
 * @param command the first thing to type, or null if no command helps
 * @param advice further lines for a person, such as the decisions to choose from
 */
public record Problem(
    ProblemKind kind,
    String subject,
    String text,
    @Nullable String command,
    List<String> advice,
    @Nullable String workflowId,
    @Nullable LocalDate date) {

  public static Problem of(
      ProblemKind kind, String subject, String text, @Nullable String command) {
    return new Problem(kind, subject, text, command, List.of(), null, null);
  }

  public Problem withAdvice(List<String> lines) {
    return new Problem(kind, subject, text, command, lines, workflowId, date);
  }

  public Problem inWorkflow(String id) {
    return new Problem(kind, subject, text, command, advice, id, date);
  }

  public Problem onDate(LocalDate day) {
    return new Problem(kind, subject, text, command, advice, workflowId, day);
  }
}
