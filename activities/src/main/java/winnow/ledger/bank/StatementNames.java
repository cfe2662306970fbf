package winnow.ledger.bank;

import java.util.List;
import winnow.ledger.bank.WaitingLine.OfStatement;

/**
 * How a person names a statement: by its file's name, with or without the folder. Banks often give
 * each day's file one name, and then a number follows it, as in {@code returns.ach#4711}.
 */
public final class StatementNames {
  /** The name that selects this statement, and none of the others. */
  public static String of(OfStatement statement, List<OfStatement> all) {
    return select(all, statement.name()).size() == 1 ? statement.name() : numbered(statement);
  }

  /** The name of a zip selects each file in it. */
  static List<OfStatement> select(List<OfStatement> all, String name) {
    return all.stream()
        .filter(
            statement ->
                numbered(statement).equals(name)
                    || isNamed(statement.name(), name)
                    || isNamed(archiveOf(statement), name))
        .toList();
  }

  /** False for the files of one zip that was read once. */
  static boolean areSeveralFiles(List<OfStatement> chosen, String name) {
    return chosen.size() > 1
        && (chosen.stream().anyMatch(statement -> isNamed(statement.name(), name))
            || chosen.stream().map(StatementNames::archiveOf).distinct().count() > 1
            || chosen.stream().map(OfStatement::name).distinct().count() < chosen.size());
  }

  private static boolean isNamed(String path, String name) {
    return !name.isEmpty()
        && (path.equals(name)
            || path.endsWith("/" + name)
            || path.endsWith(NamedStatement.IN_ARCHIVE + name)
            || name.endsWith("/" + path));
  }

  private static String archiveOf(OfStatement statement) {
    int end = statement.name().indexOf(NamedStatement.IN_ARCHIVE);
    return end < 0 ? statement.name() : statement.name().substring(0, end);
  }

  private static String numbered(OfStatement statement) {
    return statement.name() + "#" + statement.id();
  }

  private StatementNames() {}
}
