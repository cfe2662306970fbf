package winnow.ledger.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.operator.Approvals;
import winnow.ledger.query.Days;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.testing.LedgerCase;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;

/** Entries that nobody let through must not raise what counts as usual. */
class UsualListsTest extends LedgerCase {
  private static String users(int count, String suffix) {
    return IntStream.rangeClosed(1, count).mapToObj(user -> user + suffix).collect(joining(", "));
  }

  private void threeUsualDays() {
    for (int back = 5; back <= 7; back++) {
      daily(MONDAY.minusDays(back), users(100, "=10"));
    }
  }

  @Test
  void anEntryThatWasLeftOutIsHeldAgain() {
    threeUsualDays();
    String wrong = users(100, "=10") + ", 999=1000000";
    BatchRef held = daily(MONDAY, wrong);
    Approval approval = new Approval("ops", null, List.of("999"));
    assertThat(new Approvals(ledger()).approve(held.list(), approval).taken()).isTrue();

    assertParked(daily(TUESDAY, wrong), Cause.REVIEW, "review.growth");
  }

  @Test
  void aListOfInvalidEntriesIsNotUsual() {
    threeUsualDays();
    daily(MONDAY, users(400, "=0"));

    assertParked(daily(TUESDAY, users(400, "=1")), Cause.REVIEW, "review.growth");
  }

  @Test
  void aDailyListOfUnderHalfTheUsualSizeIsAShortfall() {
    aUsualWeek();
    list(users(1, ""));
    daily(MONDAY, users(4, ""));

    assertThat(ledger().read(tx -> Shortfalls.on(tx, MONDAY)).smallLists())
        .containsExactly(new Shortfall.SmallList(MONDAY, 4, 10));
    assertThat(new ListStore(ledger(), rules()).withoutDailyList(List.of(MONDAY, TUESDAY)))
        .containsExactly(TUESDAY);
  }

  @Test
  void aDailyListOfExactlyHalfTheUsualSizeIsNoShortfall() {
    aUsualWeek();
    daily(MONDAY, users(5, ""));

    assertThat(ledger().read(tx -> Shortfalls.on(tx, MONDAY)).smallLists()).isEmpty();
  }

  private void aUsualWeek() {
    for (int back = 5; back <= 11; back++) {
      daily(MONDAY.minusDays(back), users(10, ""));
    }
  }

  private boolean isShortfall(LocalDate due, int entries) {
    daily(due, users(entries, ""));
    return !ledger().read(tx -> Shortfalls.on(tx, due)).smallLists().isEmpty();
  }

  @Test
  void anEmptyOrSmallListHidesNoLaterOne() {
    daily(MONDAY.minusDays(12), "");
    aUsualWeek();

    assertThat(isShortfall(MONDAY, 0)).isTrue();
    assertThat(isShortfall(TUESDAY, 1)).isTrue();
    assertThat(isShortfall(TUESDAY.plusDays(1), 1)).isTrue();
    assertThat(isShortfall(TUESDAY.plusDays(2), 0)).isTrue();
  }

  @Test
  void aSmallListThatWasFetchedAgainWholeIsNotUsual() {
    aUsualWeek();
    assertThat(isShortfall(MONDAY, 1)).isTrue();
    assertThat(isShortfall(MONDAY, 10)).isFalse();

    assertThat(isShortfall(TUESDAY, 1)).isTrue();
  }

  @Test
  void anAcknowledgedSizeIsUsualForTheShortfallAndTheRemark() {
    aUsualWeek();
    assertThat(isShortfall(MONDAY, 4)).isTrue();
    new Acks(ledger()).record(MONDAY, OPS);

    assertThat(isShortfall(TUESDAY, 3)).isFalse();
    daily(TUESDAY.plusDays(1), users(21, ""));
    assertThat(new Days(ledger()).recent(2))
        .flatMap(Days.Day::remarks)
        .containsExactly(
            "The daily list due 2027-01-04 has 4 entries, far from the usual 10 entries.",
            "The daily list due 2027-01-06 has 21 entries, far from the usual 3 to 10 entries.");
  }

  @Test
  void anAcknowledgedEmptyListExcusesOnlyEmptyLists() {
    aUsualWeek();
    assertThat(isShortfall(MONDAY, 0)).isTrue();
    new Acks(ledger()).record(MONDAY, OPS);

    assertThat(isShortfall(TUESDAY, 0)).isFalse();
    assertThat(isShortfall(TUESDAY.plusDays(1), 1)).isTrue();
  }
}
