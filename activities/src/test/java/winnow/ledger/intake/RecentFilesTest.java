package winnow.ledger.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.store.ListKind;
import winnow.testing.LedgerCase;
import winnow.workflows.activity.BatchRef;

class RecentFilesTest extends LedgerCase {
  private BatchRef file(String name, LocalDate due, String entries) {
    ListStore lists = new ListStore(ledger(), rules());
    ListHeader header = ListHeader.ofCommand(name, ListKind.GIVEN, due, due, "ops");
    lists.prepare(header, Elements.of(feed(entries)));
    new RecentFiles(ledger()).add(header);
    return lists.start(header.runId(), name).batch();
  }

  private Optional<String> repeated(LocalDate due, String entries) {
    return new RecentFiles(ledger())
        .repeatedIn(feed(entries), rules(), due)
        .map(
            found ->
                found.repeated() + " of " + found.entries() + " " + found.earlier().workflowId());
  }

  private static String users(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).collect(joining(","));
  }

  @Test
  void overHalfOfTheEntriesWithNoReferenceMustBeForUsersOfAnotherDatesFile() {
    file("march", MONDAY, "1=10, 2=10, 3=10");

    assertThat(repeated(TUESDAY, "1=11, \"2\", 9")).contains("2 of 3 march");
    assertThat(repeated(TUESDAY, "1, 7:a, 8:b, 9:c")).contains("1 of 1 march");
    assertThat(repeated(TUESDAY, "1, 2, 8, 9")).isEmpty();
    assertThat(repeated(TUESDAY, "1:a, 2:b, 3:c")).isEmpty();
    assertThat(repeated(MONDAY, "1, 2, 3")).isEmpty();
    clock.advance(Duration.ofDays(7));
    assertThat(repeated(TUESDAY, "1, 2, 3")).isEmpty();
  }

  @Test
  void twoFilesThatWereJoinedAreFoundAndTheLargerIsNamed() {
    file("small", MONDAY, users(0, 150));
    file("large", TUESDAY, users(150, 400));

    assertThat(repeated(TUESDAY.plusDays(1), users(0, 650))).contains("400 of 650 large");
  }

  @Test
  void otherListsAndAFileThatWasCancelledWholeDoNotCount() {
    daily(MONDAY, "1, 2");
    list(MONDAY, "1, 2");
    new Cancellations(ledger()).cancel(file("wrong", MONDAY, "1, 2"), "");

    assertThat(repeated(TUESDAY, "1, 2")).isEmpty();
  }
}
