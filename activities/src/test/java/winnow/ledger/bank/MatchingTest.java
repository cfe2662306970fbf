package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import winnow.entry.DebitId;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.statements.StatementLine;
import winnow.statements.StatementLine.Kind;
import winnow.workflows.activity.BatchRef;

/** A line matches only where there is no choice. */
class MatchingTest extends BankCase {
  private static StatementLine batchCredit(int count, String sum, String... calls) {
    return new StatementLine(
        Kind.BATCH_CREDIT,
        1,
        StatementLine.Ids.NONE,
        new BigDecimal(sum),
        "EUR",
        null,
        null,
        List.of(calls),
        count,
        null);
  }

  @Test
  void aLineMatchesByDebitIdOrByReferenceOrByUserWithTheAmount() {
    BatchRef list = list("1:a=10, 2:b=20, 3=30, 4=40");
    Attempt call = call(list, SUCCESS);

    assertThat(
            reconcile(
                settled(call),
                returned("'reference': ' b'"),
                returned("'user_id': 3, 'amount': '30.00'")))
        .isEqualTo("1 settled, 2 returned");

    assertThat(bank(list)).containsExactly("settled", "returned AM04", "returned AM04", "-");
    assertUnmatched(returned("'user_id': 4"), "only with the amount");
  }

  @Test
  void aLineWithADebitIdMatchesByNothingElse() {
    call(list("1:a=10"), SUCCESS);

    assertUnmatched(
        returned("'debit_id': '" + new DebitId("0000000000", 0) + "', 'reference': 'a'"),
        "no debit with this ID");
  }

  @Test
  void anotherAmountCurrencyOrUserIsNoMatch() {
    Attempt call = call(list("1:a=10"), SUCCESS);

    assertUnmatched(
        returned("'debit_id': '" + debit(call, 0) + "', 'amount': 13"), "was for EUR 10");
    assertUnmatched(returned("'reference': 'a', 'currency': 'USD'"), "was for EUR 10");
    assertUnmatched(settled("'reference': 'a', 'amount': 9"), "was for EUR 10");
    assertUnmatched(returned("'reference': 'a', 'user_id': 2"), "another user");
    assertThat(waitingReturns()).isEqualTo(3);
  }

  @Test
  void aReturnNeedsExactlyOneEntryThatWasSentByItsDate() {
    BatchRef monday = list("1=10");
    call(monday, SUCCESS);
    clock.advance(DAY);
    BatchRef tuesday = list(TUESDAY, "1=10");
    call(tuesday, SUCCESS);
    String user = "'user_id': 1, 'amount': 10";

    assertUnmatched(returned(user), "2 such entries");
    assertUnmatched(returned(user + ", 'date': '2027-01-05'"), "2 such entries");
    assertUnmatched(returned(user + ", 'date': '2027-01-03'"), "no such entry");
    assertThat(reconcile(returned(user + ", 'date': '2027-01-04'"))).isEqualTo("1 returned");
    assertThat(List.of(bank(monday), bank(tuesday)))
        .containsExactly(List.of("returned AM04"), List.of("-"));
  }

  @Test
  void aRejectedTryIsAChoiceToo() {
    call(list("1:a"), rejecting("a", "AM04"));
    call(list("1:a"), SUCCESS);

    assertUnmatched(returned("'reference': 'a'"), "2 such entries");
  }

  @Test
  void aReturnDatedBeforeTheCallThatChargedIsNotItsReturn() {
    BatchRef list = list("1:a");
    call(list, BUSY);
    clock.advance(DAY);
    call(list, SUCCESS);

    assertUnmatched(returned("'reference': 'a', 'date': '2027-01-04'"), "sent after");
  }

  @Test
  void aStatusReportMustNameTheCallOfAnEntryThatWasInSeveral() {
    BatchRef list = list("1:a, 2:b");
    Attempt first = call(list, rejecting("b", "AC01"));
    Attempt second = call(list.afterRound(1), SUCCESS);
    StatementLine line = returned("'reference': 'a'");

    assertUnmatched(as(Kind.REJECTED, line, "MSG-1"), "in 2 calls");
    assertUnmatched(as(Kind.REJECTED, line, first.id()), "another call");
    assertThat(
            reconcile(
                as(Kind.REJECTED, line, second.id().replace("-", "").toUpperCase(Locale.ROOT))))
        .isEqualTo("1 returned");
  }

  @Test
  void theRejectionOfADuplicateOrOfAWholeFileWaitsForAPerson() {
    BatchRef list = list("1:a");
    Attempt call = call(list, SUCCESS);

    assertUnmatched(as(Kind.REJECTED, returned("'reference': 'a', 'code': 'AM05'")), "duplicate");
    assertUnmatched(as(Kind.FILE_REJECTED, returned(call), call.id()), "names no debit");
    assertThat(bank(list)).containsExactly("-");
  }

  @Test
  void aSettlementMatchesTheLastOneChargedByItsDate() {
    List<BatchRef> lists = new ArrayList<>();
    for (int day = 0; day < 3; day++) {
      lists.add(list(MONDAY.plusDays(day), "1=10"));
      call(lists.get(day), SUCCESS);
      clock.advance(DAY);
    }

    reconcile(settled("'user_id': 1, 'amount': 10, 'date': '2027-01-05'"));

    assertThat(lists).flatExtracting(this::bank).containsExactly("-", "settled", "-");
  }

  @Test
  void aBatchCreditSettlesTheCallThatItNamesOrTheOnlyOneThatFits() {
    BatchRef first = list("1:a=10, 2:b=20");
    BatchRef second = list("3:c=15, 4:d=15");
    Attempt named = call(first, SUCCESS);
    call(second, SUCCESS);

    assertUnmatched(batchCredit(2, "30.00"), "several");
    assertUnmatched(batchCredit(2, "31.00", named.id()), "count or sum");
    assertThat(reconcile(batchCredit(2, "30.00", named.id().replace("-", ""))))
        .isEqualTo("2 settled");
    assertThat(bank(second)).containsExactly("-", "-");
    assertThat(reconcile(batchCredit(3, "30.00"), batchCredit(2, "30.00"))).isEqualTo("2 settled");
    assertThat(bank(second)).containsExactly("settled", "settled");
  }

  @Test
  void aBatchCreditInASecondStatementSettlesNoSecondCall() {
    call(list("1:a=10"), SUCCESS);
    reconcile(batchCredit(1, "10"));
    call(list("2:b=10"), SUCCESS);

    assertThat(reconcile(batchCredit(1, "10"), batchCredit(9, "90"))).isEqualTo("nothing");
  }

  @Test
  void aCreditThatNamesNothingOfOursIsOtherMoney() {
    assertThat(reconcile(as(Kind.CREDIT, settled("'reference': 'rent'")))).isEqualTo("nothing");
    assertThat(results).extracting(LineResult::kind).containsExactly(LineResult.Kind.OTHER_MONEY);
  }

  @Test
  void aReturnIsUnmatchedIfItMayMeanAPurgedEntry() {
    BatchRef monday = list("1:a=10, 2=20");
    Attempt purged = call(monday, SUCCESS);
    reconcile(returned(purged));
    clock.advance(DAY);
    BatchRef again = copyOf(monday, ListKind.RECOLLECT);
    call(again, SUCCESS);
    call(list(TUESDAY, "2=20"), SUCCESS);
    purgeBefore(TUESDAY);

    assertUnmatched(returned("'debit_id': '" + debit(purged, 1) + "'"), "purged");
    assertUnmatched(returned("'reference': 'a'"), "purged");
    assertUnmatched(returned("'user_id': 2, 'amount': 20"), "purged");
    assertThat(bank(again)).containsExactly("-");
  }

  @Test
  void theAmountTellsAUsersDebitsApartAndALineWithNoIdMatchesNothing() {
    BatchRef list = list("1:a=10, 1:b=20");
    call(list, SUCCESS);

    assertThat(reconcile(returned("'user_id': 1, 'amount': 20"))).isEqualTo("1 returned");
    assertThat(bank(list)).containsExactly("-", "returned AM04");
    assertUnmatched(
        new StatementLine(
            Kind.RETURNED,
            1,
            StatementLine.Ids.NONE,
            BigDecimal.TEN,
            "EUR",
            null,
            null,
            List.of(),
            null,
            null),
        "no debit ID or reference");
  }

  @Test
  void aStatusReportNeedNotNameTheOnlyCallOfAnEntry() {
    call(list("1:a"), SUCCESS);

    assertThat(
            reconcile(
                as(Kind.REJECTED, returned("'reference': 'a'"), UUID.randomUUID().toString())))
        .isEqualTo("1 returned");
  }

  @Test
  void aSettlementMatchesNoTryThatWasRejectedAndTheLaterOfTwoOnOneDay() {
    call(list("1:a"), rejecting("a", "XX"));
    assertUnmatched(
        settled("'reference': 'a', 'date': '2027-01-04'"), "had been charged by the line's date");

    BatchRef first = list("2:b");
    reconcile(returned(call(first, SUCCESS)));
    BatchRef second = copyOf(first, ListKind.RECOLLECT);
    call(second, SUCCESS);
    reconcile(settled("'reference': 'b'"));
    assertThat(bank(second)).containsExactly("settled");
  }

  @Test
  void aBatchCreditCoversOnlyWhatTheCallCharged() {
    othersCharged = true;
    BatchRef list = list("1:a=10, 2:b=20");
    Attempt call = call(list, rejecting("b", "XX"));

    assertThat(reconcile(batchCredit(1, "20"))).isEqualTo("nothing");
    assertUnmatched(batchCredit(2, "10", call.id()), "count or sum");
    assertThat(reconcile(batchCredit(1, "10", call.id()))).isEqualTo("1 settled");
    assertThat(bank(list)).containsExactly("settled", "-");
  }

  @Test
  void aBatchCreditSettlesNoCallThatIsSettledOrWasMadeAfterIt() {
    Attempt first = call(list("1:a=10"), SUCCESS);
    BatchRef second = list("2:b=10");
    call(second, SUCCESS);
    StatementLine early =
        new StatementLine(
            Kind.BATCH_CREDIT,
            1,
            StatementLine.Ids.NONE,
            BigDecimal.TEN,
            "EUR",
            null,
            MONDAY.minusDays(1),
            List.of(),
            1,
            null);

    assertThat(reconcile(early, settled(first), batchCredit(1, "10"))).isEqualTo("2 settled");
    assertThat(bank(second)).containsExactly("settled");
  }

  @Test
  void aNoticeAndOtherMoneyAreCountedAndChangeNothing() {
    StatementLine line = returned(call(list("1:a"), SUCCESS));

    assertThat(reconcile(as(Kind.NOTICE, line), as(Kind.OTHER, line))).isEqualTo("nothing");
    assertThat(results)
        .extracting(LineResult::kind)
        .containsExactly(LineResult.Kind.NOTICE, LineResult.Kind.OTHER_MONEY);
  }
}
