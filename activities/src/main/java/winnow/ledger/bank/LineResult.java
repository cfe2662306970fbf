package winnow.ledger.bank;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import winnow.statements.StatementLine;
import winnow.workflows.Reconciliation;

/**
 * What came of one line of a statement.
 *
 * @param facts how many debits it told something new of
 * @param why set if it did not match. Of a notice, what it names if the ledger knows that
 * @param number what {@code winnow match} calls it, if it waits for a person
 */
public record LineResult(
    String statement,
    StatementLine line,
    Kind kind,
    int facts,
    @Nullable String why,
    @Nullable Long number) {

  /** How a line is counted. */
  public enum Kind {
    SETTLED,
    RETURNED,
    /** It is about a debit, and matches none for sure. */
    UNMATCHED,
    /** It is in question. */
    UNCLEAR,
    /** The ledger knew it already, or it is the return of a debit that was not charged. */
    NO_CHANGE,
    NOTICE,
    OTHER_MONEY
  }

  /** Whether a person must match or ignore it. */
  public boolean needsAPerson() {
    return kind == Kind.UNCLEAR || (kind == Kind.UNMATCHED && line.kind().takesMoneyBack());
  }

  /** For a line that did not match. */
  public ObjectNode json() {
    ObjectNode json = line.json();
    return (kind == Kind.UNCLEAR ? json.put("status", "unclear") : json)
        .put("line", number)
        .put("why", why)
        .put("file", statement)
        .put("place", line.place());
  }

  /** The same line, once the record has answered its question. */
  LineResult answered() {
    return new LineResult(statement, line, Kind.NO_CHANGE, 0, null, null);
  }

  /** This line alone, as a summary that others can be added to. */
  Reconciliation summary() {
    return new Reconciliation(
        kind == Kind.SETTLED ? facts : 0,
        kind == Kind.RETURNED ? facts : 0,
        needsAPerson() ? 1 : 0,
        kind == Kind.UNMATCHED && !needsAPerson() ? 1 : 0,
        kind == Kind.NO_CHANGE ? 1 : 0,
        kind == Kind.NOTICE || kind == Kind.OTHER_MONEY ? 1 : 0);
  }
}
