package winnow.ledger.operator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.BatchAmounts;
import winnow.testing.LedgerCase;
import winnow.workflows.Amounts;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

class ImportsTest extends LedgerCase {
  private Imports.Result record(String entries) {
    return new Imports(ledger(), rules()).record(feed(entries), MONDAY, OPS);
  }

  private long entries() {
    return ledger().read(tx -> tx.count("SELECT COUNT(*) FROM entry"));
  }

  @Test
  void whatWasCollectedElsewhereIsKeptOutOfListsOldAndNew() {
    BatchRef waiting = list("1=5, 2:a=7, 3=1");
    assertThat(record("1=5, 2:a=7").amounts().summary()).isEqualTo("EUR 12.00 collected");

    assertThat(sent(claim(waiting))).containsExactly("3");
    clock.set("2027-01-05T10:00:00Z");
    assertThat(sent(claim(list(TUESDAY, "1=5, 2:a=7")))).containsExactly("1");
  }

  @Test
  void whatIsOnRecordAsCollectedChangesNothing() {
    call(list("1, 2:a"), SUCCESS);

    assertThat(record("1, 2:a, 3, 3"))
        .extracting(Imports.Result::imported, Imports.Result::known)
        .containsExactly(1L, 3L);
    assertThat(record("1, 2:a, 3").imported()).isZero();
    assertThat(entries()).isEqualTo(3);
  }

  @Test
  void anEntryInACallOrADoubtRefusesTheWholeFile() {
    claim(list("1:a"));
    call(list(MONDAY.minusDays(3), "2"), UNCLEAR);

    assertThatThrownBy(() -> record("5, 9:a"))
        .hasMessageContaining("Nothing was imported: user 9 is in a call or a doubt of w1");
    assertThatThrownBy(() -> record("5, 2:b"))
        .hasMessageContaining("user 2 is in a call or a doubt of w2");
    assertThatThrownBy(() -> record("5, 6=0")).hasMessageContaining("entry 2 (user 6) is invalid");
    assertThat(entries()).isEqualTo(2);
    assertThat(record("1:b").imported()).isOne();
  }

  @Test
  void itsReferencesAndSumsOutliveAPurge() {
    record("1:a=5");
    clock.set("2027-01-05T10:00:00Z");
    new Purge(ledger(), TUESDAY).run(OPS);

    assertThat(entries()).isZero();
    assertThat(ledger().<Amounts>read(tx -> BatchAmounts.where(tx, "TRUE")).summary())
        .isEqualTo("EUR 5.00 collected");
    assertThat(step(list(TUESDAY, "1:a=5"))).isInstanceOf(Step.Done.class);
  }

  @Test
  void anImportCountsAgainstAListOfAnEarlierDate() {
    BatchRef friday = list(MONDAY.minusDays(3), "1, 2");
    record("1");

    assertThat(sent(claim(friday))).containsExactly("2");
  }

  @Test
  void aFileThatIsRefusedAtItsEndOrHasNothingNewLeavesNoList() {
    String note = "x".repeat(4000);
    String many =
        IntStream.range(1000, 2100)
            .mapToObj(user -> "{\"user_id\": " + user + ", \"note\": \"" + note + "\"}")
            .collect(joining(","));
    batchSize = 20;

    assertThatThrownBy(
            () ->
                new Imports(ledger(), rules())
                    .record(
                        Json.read("[" + many + ", {\"user_id\": 9, \"amount\": 0}]")::forEach,
                        MONDAY,
                        OPS))
        .hasMessageContaining("is invalid");
    assertThat(record("").imported()).isZero();
    assertThat(entries()).isZero();
    assertThat(
            ledger()
                .<Long>read(
                    tx ->
                        tx.count(
                            "SELECT (SELECT COUNT(*) FROM list) + (SELECT COUNT(*) FROM act)")))
        .isZero();
  }
}
