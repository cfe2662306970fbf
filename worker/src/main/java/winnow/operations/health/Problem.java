package winnow.operations.health;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;

/**
 * One thing that needs a person.
 *
 * @param subject tells this problem from others of its kind, and stays the same while it lasts, so
 *     that it is announced once
 * @param text what is wrong, as whole sentences on one line. It names no user, since it reaches
 *     Temporal's history and the {@code notify} targets
 * @param remedies what a person can do, with the first thing to try first
 * @param unlisted how many more problems of its kind there are that its check did not list
 */
public record Problem(
    ProblemKind kind,
    String subject,
    String text,
    List<Remedy> remedies,
    @Nullable String workflowId,
    @Nullable LocalDate date,
    long unlisted) {

  public static Problem of(ProblemKind kind, String subject, String text, List<Remedy> remedies) {
    return new Problem(kind, subject, text, remedies, null, null, 0);
  }

  public static Problem of(ProblemKind kind, String subject, String text, Remedy... remedies) {
    return of(kind, subject, text, List.of(remedies));
  }

  public Problem inWorkflow(String id) {
    return new Problem(kind, subject, text, remedies, id, date, unlisted);
  }

  public Problem onDate(LocalDate day) {
    return new Problem(kind, subject, text, remedies, workflowId, day, unlisted);
  }

  Problem andUnlisted(long more) {
    return new Problem(kind, subject, text, remedies, workflowId, date, more);
  }

  /** The first problems of {@code total}. The last of them counts those that are not listed. */
  static List<Problem> firstOf(long total, List<Problem> listed) {
    if (listed.isEmpty() || total <= listed.size()) {
      return listed;
    }
    List<Problem> counted = new ArrayList<>(listed);
    Problem last = counted.remove(listed.size() - 1);
    counted.add(last.andUnlisted(total - listed.size()));
    return counted;
  }

  /** How many problems these stand for, with those that are not listed. */
  public static long count(List<Problem> problems) {
    return problems.stream().mapToLong(problem -> 1 + problem.unlisted).sum();
  }

  /** The first thing to type, or null if no command helps. */
  public @Nullable String command() {
    return remedies.stream()
        .map(Remedy::action)
        .filter(Objects::nonNull)
        .map(Action::command)
        .findFirst()
        .orElse(null);
  }
}
