package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.ledger.again.RecollectChoice;

/** An import of a reference that Winnow has charged is no charge, and is only noted. */
class NotedImportsTest extends DebtCase {
  private boolean note(String reference) {
    return ledger().write(tx -> DebtChanges.noteImport(tx, List.of(reference)));
  }

  @Test
  void itIsNotedOnceAndOnlyBesideWinnowsOwnCharge() {
    call(list("1:own=10"), SUCCESS);
    call(list("2:rejected=10"), rejecting("rejected", "no"));
    importAsPaid("3:imported=10");

    assertThat(note("own")).isTrue();
    assertThat(note("own")).isFalse();
    assertThat(note("rejected")).isFalse();
    assertThat(note("imported")).isFalse();
    assertThat(shortfalls()).isEmpty();
  }

  @Test
  void aChargeThatCameBackWhileTheImportRanStillNeedsAPerson() {
    bounce(list("1:a=10"), "AM04");

    assertThat(note("a")).isTrue();

    assertThat(leftOut(ofMonday(RecollectChoice.Pick.RETURNED)))
        .containsExactly(Obstacle.PAID_ANOTHER_WAY);
    assertThat(shortfalls()).containsExactly("2027-01-04 paid_another_way 1");
  }
}
