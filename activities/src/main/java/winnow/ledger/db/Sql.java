package winnow.ledger.db;

/** Parts of queries that need a hint to the planner, which this package's description explains. */
public final class Sql {
  /** Whether a row is in {@code tableAndCondition}. It is looked up anew for each outer row. */
  public static String exists(String tableAndCondition) {
    return "EXISTS (SELECT 1 FROM " + tableAndCondition + " LIMIT 1 OFFSET 0)";
  }

  private Sql() {}
}
