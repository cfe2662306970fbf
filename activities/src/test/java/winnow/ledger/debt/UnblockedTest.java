package winnow.ledger.debt;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.operator.Holds;
import winnow.workflows.UserId;

class UnblockedTest extends DebtCase {
  private static final UserId USER = UserId.of(1);

  private void hold() {
    new Holds(ledger()).hold(USER, OPS);
  }

  private Unblocked release() {
    return new Holds(ledger()).release(List.of(USER), OPS).unblocked();
  }

  @Test
  void aDebtThatWasSkippedForAnotherCauseIsNotNamed() {
    call(daily(MONDAY, "1:a=10"), rejecting("a", "no"));
    assertEnds(
        daily(MONDAY, "1:a=10"), "skipped: already rejected for this date in " + firstWorkflow());
    hold();

    assertThat(release()).isEqualTo(Unblocked.NONE);
  }

  private String firstWorkflow() {
    return ledger().read(tx -> new Debts(tx).of("a")).lastTry().workflowId();
  }

  @Test
  void aSkipCountsOnlyIfItCameAfterTheLastTry() {
    hold();
    step(list("1:a=10"));
    assertThat(release().advice()).contains("1 debt. To send it: winnow recollect --reference a");
    call(list("1:a=10"), rejecting("a", "no"));
    hold();
    assertThat(release()).isEqualTo(Unblocked.NONE);

    hold();
    step(list("1:a=10"));

    assertThat(release().references()).containsExactly("a");
  }

  @Test
  void ofManyDebtsTheFirstFiftyAreNamed() {
    hold();
    step(
        list(
            IntStream.rangeClosed(1, 51)
                .mapToObj(at -> "1:inv" + at + "=10")
                .collect(joining(", "))));

    Unblocked unblocked = release();

    assertThat(unblocked.references()).hasSize(50);
    assertThat(unblocked.advice()).contains("51 debts. To send the first 50");
  }
}
