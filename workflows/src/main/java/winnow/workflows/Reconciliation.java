package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import winnow.workflows.format.Text;

/**
 * What came of reading bank statements.
 *
 * @param settled how many debits are newly known to be settled
 * @param returned how many debits are newly known to be returned
 * @param unmatchedReturns lines that wait for a person: unmatched returns, and lines in question
 * @param unchanged lines that told nothing new
 * @param other lines that are about no debit of the ledger
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Reconciliation(
    long settled,
    long returned,
    long unmatchedReturns,
    long unmatchedSettlements,
    long unchanged,
    long other) {
  public static final Reconciliation NONE = new Reconciliation(0, 0, 0, 0, 0, 0);

  public Reconciliation plus(Reconciliation more) {
    return new Reconciliation(
        settled + more.settled,
        returned + more.returned,
        unmatchedReturns + more.unmatchedReturns,
        unmatchedSettlements + more.unmatchedSettlements,
        unchanged + more.unchanged,
        other + more.other);
  }

  public String summary() {
    return Text.count(settled, "debit")
        + " settled and "
        + Text.number(returned)
        + " returned."
        + (unmatchedReturns == 0
            ? ""
            : " Unmatched or in question, for a person: "
                + Text.count(unmatchedReturns, "line")
                + ".")
        + (unmatchedSettlements == 0
            ? ""
            : " " + Text.count(unmatchedSettlements, "settlement") + " did not match.")
        + (unchanged == 0 ? "" : " " + Text.count(unchanged, "line") + " told nothing new.")
        + (other == 0 ? "" : " Other money, left alone: " + Text.count(other, "line") + ".");
  }
}
