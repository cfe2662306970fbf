package winnow.ledger.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.entry.Feed;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Tx;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.WorkflowResults;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class ListStoreTest extends LedgerCase {
  private long count(String table) {
    return ledger().read(tx -> tx.count("SELECT COUNT(*) FROM " + table));
  }

  private List<Integer> sizes() {
    return ledger()
        .read(
            tx -> tx.list("SELECT total FROM batch ORDER BY number", row -> row.integer("total")));
  }

  /** Entries of 4,000 characters, so that a few hundred take several transactions. */
  private static Feed bulky(int entries) {
    return element ->
        IntStream.range(0, entries)
            .mapToObj(
                user ->
                    Json.MAPPER.createObjectNode().put("user_id", user).put("x", "x".repeat(3970)))
            .forEach(element);
  }

  @Test
  void aRunsListIsStoredOnceWhateverItsSourceSaysLater() {
    BatchRef first = store("run", MONDAY, true, feed("1, 2"));

    assertThat(store("run", TUESDAY, true, feed("3"))).isEqualTo(first);
    assertThat(sent(claim(first))).containsExactly("1", "2");
    assertThat(count("entry")).isEqualTo(2);
  }

  @Test
  void everyElementGetsAnOutcomeAndACallKeepsTheListsOrder() {
    BatchRef batch = list("9, null, 7, \"9\", 1.9, \"007\"");

    assertThat(sent(call(batch, SUCCESS))).containsExactly("9", "7", "007");
    assertThat(WorkflowResults.totals(ledger(), batch).summary())
        .isEqualTo("6 entries: 3 collected, 2 invalid, 1 skipped.");
  }

  @Test
  void aBatchWithNothingToSendEndsWithNoCall() {
    assertEnds(list("null"), "invalid: an ID must be a string or a whole number");
    assertThat(list("").size()).isZero();
  }

  @Test
  void aRepeatIsSkippedAcrossACutEvenIfTheFirstIsRejected() {
    batchSize = 2;
    BatchRef list = list("2, 1, 2, 3, 4");
    call(list.batch(1), naming("2"));

    assertThat(sizes()).containsExactly(2, 2, 1);
    assertThat(sent(claim(list.batch(2)))).containsExactly("3");
  }

  @Test
  void aBatchIsAlsoCutAtOneMebibyteOfIds() {
    batchSize = 10_000;
    store(
        "run",
        MONDAY,
        true,
        element ->
            IntStream.range(0, 4100)
                .mapToObj(user -> TextNode.valueOf("%0253d".formatted(user)))
                .forEach(element));

    assertThat(sizes()).containsExactly(4096, 4);
  }

  @Test
  void aListWhoseFeedFailsLeavesNothing() {
    Feed failing =
        element -> {
          feed("1, 2").forEach(element);
          throw new IllegalStateException("page 2 failed");
        };

    assertThatThrownBy(() -> store("run", MONDAY, true, failing)).hasMessage("page 2 failed");
    assertThat(count("list")).isZero();
  }

  @Test
  void aListThatDiedBeforeItsLastTransactionCountsForNothingAndIsReplaced() {
    batchSize = 20;
    ledger().change(tx -> tx.update("ALTER TABLE day RENAME TO away"));
    assertThatThrownBy(() -> store("run", MONDAY, true, bulky(600)))
        .isInstanceOf(LedgerException.class);
    ledger().change(tx -> tx.update("ALTER TABLE away RENAME TO day"));
    assertThat(count("entry")).isEqualTo(600);
    assertParked(BatchRef.of("run", true, MONDAY, 1), Cause.LEDGER, "does not know this batch");

    BatchRef list = store("run", MONDAY, true, feed("1"));

    assertThat(sent(claim(list))).containsExactly("1");
    assertThat(List.of(count("list"), count("batch"), count("entry"))).containsOnly(1L);
  }

  @Test
  void ofTwoTriesAtOnceOneListIsKept() {
    Feed overtaken =
        element -> {
          store("run", MONDAY, true, feed("1"));
          feed("2").forEach(element);
        };

    assertThatThrownBy(() -> store("run", MONDAY, true, overtaken))
        .hasMessage("Another worker took over storing this list.");
    assertThat(sent(claim(store("run", MONDAY, true, feed("3"))))).containsExactly("1");
    assertThat(count("entry")).isOne();
  }

  @Test
  void aListTooLongForMemoryIsSortedOnDiskAndItsRepeatsAreStillFound() {
    batchSize = 10_000;
    store(
        "run",
        MONDAY,
        true,
        element ->
            IntStream.range(0, 26_000)
                .mapToObj(user -> TextNode.valueOf("%0253d".formatted(user % 25_000)))
                .forEach(element));

    assertThat(ledger().<Long>read(tx -> tx.count("SELECT SUM(skipped) FROM batch")))
        .isEqualTo(1000);
    assertThat(
            ledger()
                .<Long>read(
                    tx -> tx.count("SELECT MIN(position) FROM entry WHERE outcome = 'skipped'")))
        .isEqualTo(25_001);
  }

  @Test
  void aTwinInAListThatCameWhileThisOneWasCheckedIsFound() {
    ListHeader header = ListHeader.ofCommand("slow", ListKind.GIVEN, MONDAY, MONDAY, "ops");
    new ListStore(ledger(), rules()).prepare(header, Elements.of(feed("1=10, 2")));
    long checked = ledger().read(Tx::serial);
    list("1");

    long pairs =
        ledger()
            .write(
                tx -> {
                  new Twins(tx.count("SELECT MIN(id) FROM list")).recordWithListsSince(tx, checked);
                  return tx.count("SELECT COUNT(*) FROM twin");
                });
    assertThat(pairs).as("one in each direction").isEqualTo(2);
  }

  @Test
  void aListWhoseDateIsPurgedWhileItIsFetchedIsRefused() {
    Feed slow =
        element -> {
          new Purge(ledger(), MONDAY).run(OPS);
          feed("1").forEach(element);
        };

    assertThatThrownBy(() -> store("run", MONDAY.minusDays(3), true, slow))
        .hasMessageContaining("purged");
  }

  @Test
  void entriesWithVeryManyValuesMakeSmallerBatchesSoThatTheyFitInMemory() {
    String values = "{},".repeat(999) + "{}";
    String entries =
        IntStream.range(0, 100)
            .mapToObj(user -> "{\"user_id\": " + user + ", \"lines\": [" + values + "]}")
            .collect(joining(","));

    BatchRef list = list(entries);

    assertThat(list.size()).isEqualTo(2);
    assertThat(outcomes(list)).hasSize(100).containsOnly("pending");
  }
}
