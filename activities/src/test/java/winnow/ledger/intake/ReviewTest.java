package winnow.ledger.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.ledger.EventType;
import winnow.ledger.ReviewLimits;
import winnow.ledger.operator.Approvals;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ReviewHolds;
import winnow.testing.LedgerCase;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.ListOrigin;

class ReviewTest extends LedgerCase {
  private static final Map<String, BigDecimal> EUR_100 = Map.of("EUR", BigDecimal.valueOf(100));

  private static String users(int count, String amount) {
    return IntStream.range(0, count).mapToObj(user -> user + "=" + amount).collect(joining(","));
  }

  private void limit(
      Map<String, BigDecimal> entryOver,
      Map<String, BigDecimal> dayOver,
      long dayEntries,
      boolean handStarted) {
    review =
        new ReviewLimits(BigDecimal.valueOf(3), entryOver, dayOver, dayEntries, handStarted, false);
  }

  private boolean isHeld(BatchRef list) {
    return ledger().read(tx -> ReviewHolds.of(tx, list)).isPresent();
  }

  private DecisionResult approve(BatchRef list, String by, String... without) {
    return new Approvals(ledger()).approve(list.list(), new Approval(by, null, List.of(without)));
  }

  private void threeUsualDays() {
    IntStream.rangeClosed(1, 3)
        .forEach(back -> daily(MONDAY.minusDays(back), users(40, "1" + back)));
  }

  @Test
  void aDailyListOverThreeTimesTheLargestIsHeldAndSaysWhatIsUsual() {
    threeUsualDays();
    BatchRef large = daily(MONDAY, users(100, "15.61"));

    assertParked(
        large, Cause.REVIEW, "100 entries, for EUR 1,561.00. That is over 3 times the usual");
    assertParked(large, Cause.REVIEW, "had 40 entries, for EUR 520.00");
    assertThat(outcomes(large)).containsOnly("pending");
    assertThat(events(EventType.ATTENTION_NEEDED)).isOne();
    assertThat(isHeld(daily(TUESDAY, users(121, "1")))).isTrue();
    assertThat(isHeld(daily(TUESDAY.plusDays(1), users(120, "13")))).isFalse();
  }

  @Test
  void growthNeedsThreeEarlierDatesAHundredEntriesAndADailyList() {
    daily(MONDAY.minusDays(36), users(1, "1"));
    daily(MONDAY.minusDays(2), users(1, "1"));
    daily(MONDAY.minusDays(1), users(1, "1"));
    BatchRef third = daily(MONDAY, users(100, "1"));

    assertThat(isHeld(third)).isFalse();
    assertThat(isHeld(list(TUESDAY, users(400, "9")))).isFalse();
    assertThat(isHeld(daily(TUESDAY.plusDays(1), users(99, "900")))).isFalse();
  }

  @Test
  void aListThatIsHeldOrCancelledIsNotUsualAndOneThatIsApprovedIs() {
    threeUsualDays();
    new Cancellations(ledger()).cancel(daily(MONDAY, users(130, "1")), "");
    BatchRef held = daily(TUESDAY, users(130, "1"));
    assertThat(isHeld(daily(TUESDAY.plusDays(1), users(130, "1")))).isTrue();

    assertThat(approve(held, "ops").taken()).isTrue();
    assertThat(isHeld(daily(TUESDAY.plusDays(2), users(130, "1")))).isFalse();
  }

  @Test
  void anEntryOverItsLimitOrWithNoLimitToMeetHoldsItsListAndNoOther() {
    limit(EUR_100, Map.of(), 0, false);
    BatchRef over = list("1=5, 2=100.01");

    assertParked(
        over, Cause.REVIEW, "largest entry is EUR 100.01, and review.entry_over is EUR 100");
    assertParked(list("3"), Cause.REVIEW, "no limit for entries with no amount");
    assertParked(
        list("{\"user_id\": 4, \"amount\": 1, \"currency\": \"usd\"}"),
        Cause.REVIEW,
        "entries in USD");
    assertThat(sent(call(list("1=5, 5=100"), SUCCESS))).containsExactly("1", "5");
    assertThat(approve(over, "ops", "9").message()).contains("names no entry");
    assertThat(approve(over, "ops", "2").taken()).isTrue();
    assertEnds(over, "skipped: already collected by w4", "cancelled: left out by ops");
    assertThat(approve(over, "ops").message()).contains("not held for review");
  }

  @Test
  void twoListsThatArriveTogetherDoNotSlipUnderADaysLimit() {
    limit(Map.of(), EUR_100, 0, false);
    List<BatchRef> lists =
        IntStream.range(0, 4)
            .mapToObj(user -> Map.entry(ledger(), user))
            .map(
                each ->
                    CompletableFuture.supplyAsync(
                        () ->
                            store(
                                "run" + each.getValue(),
                                MONDAY,
                                false,
                                feed(each.getValue() + "=60")),
                        work -> new Thread(work).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();

    assertThat(lists).filteredOn(list -> !isHeld(list)).hasSize(1);
  }

  @Test
  void aDaysLimitsCountEachDebtOnce() {
    limit(Map.of(), EUR_100, 3, false);
    call(list(MONDAY.minusDays(3), "9:old=90"), SUCCESS);
    call(list("1=40, 2=40"), SUCCESS);

    assertThat(isHeld(list("1=40, 2=40, 3=20, 9:old=90"))).isFalse();
    assertParked(
        list("4=0.01"), Cause.REVIEW, "would send EUR 100.01, and review.day_over is EUR 100");
    assertParked(
        list("5=0.01"), Cause.REVIEW, "would send 4 entries, and review.day_entries_over is 3");
  }

  @Test
  void anApprovalShowsADayLimitThatWasReachedWhileTheListWaited() {
    limit(Map.of(), EUR_100, 0, true);
    BatchRef first = list("1=60");
    BatchRef second = list("2=60");

    assertThat(approve(second, "ann").taken()).isTrue();
    assertThat(approve(first, "ann").taken()).isTrue();
    assertThat(approve(first, "ops").taken()).isTrue();
    assertThat(approve(second, "ops").message()).contains("still held", "EUR 120.00");
    assertThat(approve(second, "ops").taken()).isTrue();
  }

  @Test
  void nobodyApprovesTheirOwnListAndTheScheduleNeedsNobody() {
    limit(Map.of(), Map.of(), 0, true);
    ListStore lists = new ListStore(ledger(), rules());
    Instant now = clock.instant();
    BatchRef own =
        lists
            .store(
                new ListOrigin("a", "a", MONDAY, now, now, "ops", false), false, due -> feed("1"))
            .batch();
    BatchRef named =
        lists
            .store(
                new ListOrigin("b", "b", MONDAY, now, now, "schedule", false),
                true,
                due -> feed("2"))
            .batch();
    BatchRef scheduled =
        lists
            .store(new ListOrigin("c", "c", null, now, now, null, true), true, due -> feed("3"))
            .batch();

    BatchRef givenBySchedule =
        lists
            .store(new ListOrigin("d", "d", null, now, now, null, true), false, due -> feed("4"))
            .batch();

    assertThat(List.of(isHeld(own), isHeld(named), isHeld(scheduled), isHeld(givenBySchedule)))
        .containsExactly(true, true, false, true);
    assertThat(approve(own, " OPS").message()).contains("somebody else must approve");
    assertThat(approve(own, "finance").taken()).isTrue();
    assertThat(sent(claim(own))).containsExactly("1");
  }

  @Test
  void aSourceWithNoDateGivesOnlyTodaysList() {
    review = new ReviewLimits(BigDecimal.ZERO, Map.of(), Map.of(), 0, false, true);

    assertParked(
        daily(MONDAY.minusDays(3), "1"), Cause.REVIEW, "so it gave the list of 2027-01-04");
    assertThat(sent(claim(daily(MONDAY, "1")))).containsExactly("1");
  }

  @Test
  void aCommandsListCountsForNothingUntilItsOwnWorkflowStartsIt() {
    limit(EUR_100, Map.of(), 0, false);
    ListStore lists = new ListStore(ledger(), rules());
    ListHeader header = ListHeader.ofCommand("file", ListKind.GIVEN, MONDAY, MONDAY, "ops");
    lists.prepare(header, Elements.of(feed("1=500, 2=1")));
    assertThat(new OpenBatches(ledger()).open()).isEmpty();
    assertThatThrownBy(() -> lists.start(header.runId(), "a copy"))
        .hasMessageContaining("no stored list for this workflow");

    assertParked(lists.start(header.runId(), "file").batch(), Cause.REVIEW, "entry_over");
    assertThat(lists.start(header.runId(), "file")).isEqualTo(lists.start(header.runId(), "file"));
  }

  @Test
  void aHeldListCountsItsEntriesOverTheLimitAndNamesTheFirstTwenty() {
    limit(EUR_100, Map.of(), 0, false);
    batchSize = 10;

    assertParked(
        list("1:small=100, 2:large=19900, 3=4900, 4:next=101"),
        Cause.REVIEW,
        "3 entries are over the limit: [large for EUR 19,900.00; user 3 for EUR 4,900.00; next for EUR 101.00].");
    BatchRef many = list(TUESDAY, users(25, "200"));
    assertThat(ledger().read(tx -> ReviewHolds.of(tx, many)).orElseThrow())
        .contains("25 entries are over the limit, and these are the first 20: [user 0 for")
        .endsWith("user 19 for EUR 200.00].");
  }

  @Test
  void aPurgeTakesTheNamesOutOfAReview() {
    limit(EUR_100, Map.of(), 0, false);
    new Cancellations(ledger()).cancel(list("2:large=19900, 3=4900"), "");
    clock.advance(Duration.ofDays(2));

    var unused = new Purge(ledger(), TUESDAY).run(OPS);

    List<String> reviews =
        ledger().read(tx -> tx.list("SELECT review FROM list", row -> row.text("review")));
    assertThat(reviews).singleElement().asString().endsWith("2 entries are over the limit.");
  }

  @Test
  void aListThatWasStartedWithNoNameNeedsTwoApprovers() {
    limit(Map.of(), Map.of(), 0, true);
    BatchRef list = list("1, 2");

    assertThat(approve(list, "ann", "2").message()).contains("until somebody else approves it too");
    assertParked(list, Cause.REVIEW, "The first approval is by ann.");
    assertThat(approve(list, " Ann").taken()).isFalse();
    assertThat(approve(list, "bob").message()).isEqualTo("Approved.");
    assertThat(sent(claim(list))).containsExactly("1");
  }
}
