package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static winnow.ledger.bank.Camt.RETURN;
import static winnow.ledger.bank.Camt.batch;
import static winnow.ledger.bank.Camt.entry;
import static winnow.ledger.bank.Camt.item;

import com.google.common.collect.Collections2;
import com.google.common.collect.Iterables;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.ledger.RetryPolicy;
import winnow.provider.Attempt;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** A debit that the bank settles after it has failed may be paid, so it is not sent again. */
class SettledAfterFailureTest extends BankFileCase {
  @BeforeEach
  void retryAfterADay() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY), RetryPolicy.DEFAULT_WITHIN, Set.of());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDebitThatIsSettledAfterItsRejectionIsNotRetried(boolean rejectionIsReadFirst) {
    BatchRef list = list("1:a=10");
    String debit = debit(call(list, SUCCESS), 0);
    String rejection = statusReportOf(MONDAY, status(debit, "RJCT", "AM04"));
    String credit = Camt.file(entry(TUESDAY, "CRDT", "10.00", item(debit)));
    take(rejectionIsReadFirst ? rejection : credit);
    String second = rejectionIsReadFirst ? credit : rejection;

    assertThat(List.of(preview(second), take(second)))
        .containsOnly((rejectionIsReadFirst ? "settled" : "returned") + ", unclear");
    long line = lastLine();
    clock.advance(DAY.multipliedBy(3));
    assertThat(dueRetries()).isEmpty();

    assertThat(person().matchAsSettled(line, debit, OPS).taken()).isTrue();
    assertThat(List.of(take(rejection), take(credit))).containsOnly("no_change");
    assertThat(List.of(bank(list), stopped(), movements()))
        .containsExactly(List.of("settled"), List.of(), List.of("5 settled 10.00"));
    assertThat(dueRetries()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCreditForTheWholeCallStopsTheRetryOfItsRejectedDebitUntilTheReturnIsBooked(
      boolean rejectionIsReadFirst) {
    Attempt call = call(list("1:a=10, 2:b=10"), SUCCESS);
    String rejection = statusReportOf(MONDAY, status(debit(call, 0), "RJCT", "AM04"));
    String credit = Camt.file(entry(TUESDAY, "CRDT", "20.00", batch(2, call.id())));
    take(rejectionIsReadFirst ? rejection : credit);
    String second = rejectionIsReadFirst ? credit : rejection;

    assertThat(List.of(preview(second), take(second)))
        .containsOnly((rejectionIsReadFirst ? "settled" : "returned") + ", unclear");
    clock.advance(DAY.multipliedBy(3));
    assertThat(stopped()).containsExactly("a");
    assertThat(dueRetries()).isEmpty();

    take(Camt.file(entry(TUESDAY, "DBIT", "10.00", item(debit(call, 0), RETURN))));
    assertThat(waitingReturns()).isZero();
    assertThat(sent(claim(dueRetries().orElseThrow()))).containsExactly("1:a");
  }

  @Test
  void aDryRunAsksAboutARejectionThatFollowsItsCreditInTheSameRun() {
    String debit = debit(call(list("1:a=10"), SUCCESS), 0);
    String credit = Camt.file(entry(TUESDAY, "CRDT", "10.00", item(debit)));
    String rejection = statusReportOf(MONDAY, status(debit, "RJCT", "AM04"));

    assertThat(List.of(together(true, credit, rejection), together(false, credit, rejection)))
        .containsOnly("settled, returned, unclear");
  }

  @Test
  void noEarlierSettlementHidesOneAfterARejection() {
    Attempt call = call(list("1:a=10, 2:b=10"), SUCCESS);
    take(statusReportOf(TUESDAY, status(debit(call, 0), "RJCT", "AM04")));
    String credit = Camt.file(entry(TUESDAY, "CRDT", "10.00", item(debit(call, 0))));

    assertThat(take(Camt.file(entry(MONDAY, "CRDT", "20.00", batch(2, call.id())))))
        .isEqualTo("settled");
    assertThat(take(credit)).isEqualTo("no_change, unclear");
    assertThat(person().ignore(lastLine(), OPS).taken()).isTrue();
    assertThat(take(credit + " ")).doesNotContain("unclear");
    assertThat(take(Camt.file(entry(MONDAY.plusDays(2), "CRDT", "10.00", item(debit(call, 0))))))
        .isEqualTo("no_change, unclear");
  }

  @Test
  void aSettlementWithNoDateThatIsReadAfterARejectionIsInQuestion() {
    Attempt call = call(list("1:a=10"), SUCCESS);
    take(statusReportOf(MONDAY, status(debit(call, 0), "RJCT", "AM04")));

    reconcile(settled("'reference': 'a'"));

    assertThat(stopped()).containsExactly("a");
  }

  @Test
  void aRejectedDebitThatIsBookedInAndOutAgainNeedsNoPerson() {
    Attempt call = call(list("1:a=10, 2:b=10"), SUCCESS);
    take(
        statusReportOf(
            MONDAY,
            status(debit(call, 0), "RJCT", "AM04") + status(debit(call, 1), "RJCT", "AM04")));
    String file =
        Camt.file(
            entry(TUESDAY, "CRDT", "10.00", item(debit(call, 0))),
            entry(TUESDAY, "CRDT", "10.00", item(debit(call, 1))),
            entry(TUESDAY, "DBIT", "10.00", item(debit(call, 0), RETURN)));

    assertThat(List.of(preview(file), take(file)))
        .containsOnly("settled, settled, no_change, unclear");
    assertThat(stopped()).containsExactly("b");

    take(Camt.file(entry(MONDAY.plusDays(2), "DBIT", "10.00", item(debit(call, 1), RETURN))));
    clock.advance(DAY.multipliedBy(3));
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(0L, List.of());
    assertThat(call(dueRetries().orElseThrow(), SUCCESS).call().debits()).hasSize(2);
    assertThat(movements())
        .containsExactlyInAnyOrder(
            "5 settled 10.00", "5 settled 10.00", "5 returned -10.00", "6 returned -10.00");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRejectionThatAPersonMatchesIsComparedWithTheSettlement(boolean matchedFirst) {
    BatchRef list = list("1:a=10, 2:b=10");
    call(list, rejecting("b", "MS03"));
    assertThat(step(list)).isInstanceOf(Step.SendRest.class);
    String debit = debit(call(list.afterRound(1), SUCCESS), 0);
    assertThat(take(rejection(MONDAY, "a"))).as("it was in two calls").isEqualTo("unmatched");

    matchAndSettle(debit, TUESDAY, matchedFirst);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReturnThatAPersonMatchesIsComparedWithTheSettlement(boolean matchedFirst) {
    String debit = debit(call(list("1:a=10"), SUCCESS), 0);
    take(credit(MONDAY, debit));
    String withAFee = Camt.file(entry(TUESDAY, "DBIT", "13.00", item(debit, RETURN)));
    assertThat(take(withAFee)).isEqualTo("unmatched");

    matchAndSettle(debit, MONDAY.plusDays(2), matchedFirst);
  }

  /** In either order the debt is stopped, until a person says that its money is there. */
  private void matchAndSettle(String debit, LocalDate settledOn, boolean matchedFirst) {
    long line = lastLine();
    clock.advance(DAY.multipliedBy(2));
    if (matchedFirst) {
      assertThat(person().match(line, debit, OPS).taken()).isTrue();
      take(credit(settledOn, debit));
    } else {
      take(credit(settledOn, debit));
      assertThat(person().match(line, debit, OPS).message())
          .contains("also settled it on " + settledOn, "bank line " + waitingLine());
    }
    clock.advance(DAY.multipliedBy(5));
    assertThat(stopped()).containsExactly("a");
    assertThat(dueRetries()).isEmpty();

    assertThat(person().matchAsSettled(waitingLine(), debit, OPS).taken()).isTrue();
    assertThat(stopped()).isEmpty();
    assertThat(dueRetries()).isEmpty();
  }

  @Test
  void aRepeatedRejectionDoesNotOverruleThePersonWhoFoundTheMoney() {
    Attempt call = callAndRead("reject 0", "credit 1");
    assertThat(person().matchAsSettled(waitingLine(), debit(call, 0), OPS).taken()).isTrue();

    assertThat(take(fileOf("reject 2", call))).isEqualTo("unclear");
    assertThat(person().ignore(waitingLine(), OPS).taken()).isTrue();
    clock.advance(DAY.multipliedBy(7));
    assertThat(dueRetries()).isEmpty();

    assertThat(take(fileOf("return 3", call))).isEqualTo("returned");
  }

  @Test
  void aSettlementWithNoDateHidesNoLaterOne() {
    Attempt call = callAndRead();
    clock.advance(DAY.multipliedBy(3));
    reconcile(settled(call));

    read(call, "credit 0", "credit 2", "return 1");

    assertThat(stopped()).containsExactly("a");
  }

  @Test
  void aCreditForTheWholeCallHidesNoSettlementOfOneDebitAfterItsReturn() {
    callAndRead("credit 0", "return 1", "whole 2", "credit 2");

    assertThat(stopped()).containsExactly("a");
  }

  @Test
  void oneCreditIsAskedAboutOnceThoughAFileHasItAsASumAndAsAnItem() {
    Attempt call = callAndRead("reject 0");
    String both =
        Camt.file(
            entry(TUESDAY, "CRDT", "10.00", batch(1, call.id())),
            entry(TUESDAY, "CRDT", "10.00", item(debit(call, 0))));
    take(both);
    assertThat(person().ignore(waitingLine(), OPS).taken()).isTrue();

    take(both + " ");

    assertThat(waitingReturns()).isZero();
  }

  @Test
  void theQuestionAboutAWholeCallsCreditNamesItsDebit() {
    Attempt call = callAndRead("reject 0", "whole 1");

    assertThat(ledger().read(tx -> WaitingLine.oldest(tx, 1)).get(0).describeSafely())
        .contains("debit " + debit(call, 0) + " of reference a");
  }

  @ParameterizedTest
  @CsvSource({"credit 2, return 1", "return 1, credit 2"})
  void theCreditThatUndoesAReturnIsOneMovement(String first, String second) {
    Attempt call = callAndRead(first, second);

    assertThat(person().matchAsSettled(waitingLine(), debit(call, 0), OPS).taken()).isTrue();
    read(call, "credit 0");

    assertThat(movements())
        .containsExactlyInAnyOrder("4 settled 10.00", "5 returned -10.00", "6 settled 10.00");
  }

  @Test
  void aPersonCanMatchTheBookedReturnOfARejectedDebit() {
    Attempt call = callAndRead("reject 0", "whole 1");
    String withAFee = Camt.file(entry(TUESDAY, "DBIT", "13.00", item(debit(call, 0), RETURN)));
    assertThat(take(withAFee)).isEqualTo("unmatched");

    assertThat(person().match(lastLine(), debit(call, 0), OPS).taken()).isTrue();

    assertThat(waitingReturns()).isZero();
    assertThat(movements()).containsExactlyInAnyOrder("5 settled 10.00", "5 returned -10.00");
    clock.advance(DAY.multipliedBy(3));
    assertThat(sent(claim(dueRetries().orElseThrow()))).containsExactly("1:a");
  }

  private Attempt callAndRead(String... files) {
    Attempt call = call(list("1:a=10"), SUCCESS);
    read(call, files);
    return call;
  }

  private void read(Attempt call, String... files) {
    for (String words : files) {
      take(fileOf(words, call));
    }
  }

  private long waitingLine() {
    return Iterables.getOnlyElement(ledger().read(tx -> WaitingLine.oldest(tx, 2))).number();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "reject 0, credit 0 | true",
        "reject 0, whole 0 | true",
        "reject 0, credit 1, reject 2 | true",
        "reject 0, whole 0, credit 0, credit 1 | true",
        "reject 0, credit 1, return 1, credit 2 | true",
        "whole 0, whole 2, reject 1 | true",
        "credit 0, whole 2, reject 1 | true",
        "credit 0, return 1, credit 2 | true",
        "credit 0, reject 1 | false",
        "reject 0, whole 0, return 0 | false",
        "reject 0, whole 1, credit 1, return 2 | false"
      })
  void everyOrderOfTheFilesHasOneResult(String files, boolean isStopped) {
    int user = 0;
    for (List<String> order : Collections2.permutations(List.of(files.split(", ", -1)))) {
      String reference = "r" + ++user;
      Attempt call = call(list(user + ":" + reference + "=10"), SUCCESS);
      order.forEach(file -> take(fileOf(file, call)));

      assertThat(stopped().contains(reference)).as("%s", order).isEqualTo(isStopped);
    }
  }

  /** From a kind of line, and its date in days after Monday. */
  private static String fileOf(String words, Attempt call) {
    String[] parts = words.split(" ", -1);
    LocalDate day = MONDAY.plusDays(Integer.parseInt(parts[1]));
    String debit = debit(call, 0);
    return switch (parts[0]) {
      case "reject" -> rejection(day, debit);
      case "credit" -> credit(day, debit);
      case "return" -> Camt.file(entry(day, "DBIT", "10.00", item(debit, RETURN)));
      default -> Camt.file(entry(day, "CRDT", "10.00", batch(1, call.id())));
    };
  }

  private static String rejection(LocalDate date, String id) {
    return statusReportOf(date, status(id, "RJCT", "AM04"));
  }

  private static String credit(LocalDate date, String id) {
    return Camt.file(entry(date, "CRDT", "10.00", item(id)));
  }
}
