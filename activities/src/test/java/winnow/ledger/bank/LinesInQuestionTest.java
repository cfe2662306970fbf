package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static winnow.ledger.bank.Camt.RETURN;
import static winnow.ledger.bank.Camt.REVERSAL;
import static winnow.ledger.bank.Camt.batch;
import static winnow.ledger.bank.Camt.code;
import static winnow.ledger.bank.Camt.entry;
import static winnow.ledger.bank.Camt.item;
import static winnow.ledger.bank.Camt.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.RetryPolicy;
import winnow.ledger.operator.Imports;
import winnow.ledger.operator.Withdrawals;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.statements.StatementLine;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

/** No line about a debit is ignored. Where its meaning is not sure, a person decides. */
class LinesInQuestionTest extends BankFileCase {
  private static final String DEBITS = "pain.008.001.08";

  private String camt(String side, String... parts) {
    return take(Camt.file(entry(MONDAY, side, "10.00", parts)));
  }

  /** A list in dollars, for Nacha. */
  private BatchRef inDollars(String... usersAndReferences) {
    return store(
        UUID.randomUUID().toString(),
        MONDAY,
        false,
        Stream.of(usersAndReferences)
                .map(pair -> pair.split(":"))
                .map(
                    pair ->
                        Json.read(
                            "{\"user_id\": %s, \"reference\": \"%s\", \"amount\": 10, \"currency\": \"USD\"}"
                                .formatted(pair[0], pair[1])))
                .toList()
            ::forEach);
  }

  private void retryAfterADay() {
    retries = new RetryPolicy(Set.of("AM04"), List.of(DAY), RetryPolicy.DEFAULT_WITHIN, Set.of());
  }

  @Test
  void aDebitWithNoReasonIsAReturnOnlyIfItIsCodedAsUnpaidAndHasADebitId() {
    BatchRef list = list("1:a=10, 2:b=10, 3:c=10, 4:d=10, 5:e=10");
    Attempt call = call(list, SUCCESS);
    String unpaid = code("IDDT", "UPDD");

    assertThat(camt("DBIT", unpaid, item(debit(call, 0)))).isEqualTo("returned");
    assertThat(camt("DBIT", unpaid, text("x".repeat(300) + "/EREF/" + debit(call, 1) + "/")))
        .isEqualTo("returned");
    assertThat(camt("DBIT", unpaid, item("c"))).isEqualTo("unclear");
    assertThat(camt("DBIT", item(debit(call, 3)))).isEqualTo("unclear");
    assertThat(camt("DBIT", batch(3, call.id().replace("-", "")))).isEqualTo("unclear");
    assertThat(camt("DBIT", code("IDDT", "CHRG"), item(debit(call, 4)))).isEqualTo("other_money");
    assertThat(camt("DBIT", code("ICDT", "ESCT"), item("e"))).isEqualTo("other_money");
    assertThat(camt("DBIT", batch(3, UUID.randomUUID().toString()))).isEqualTo("other_money");

    assertThat(bank(list)).containsExactly("returned", "returned", "-", "-", "-");
    assertThat(stopped()).containsExactly("c", "d");
  }

  @Test
  void aDebitThatReversesADebtsCreditOrHasAnAttemptIdInItsTextIsInQuestion() {
    Attempt call = call(list("1:a=10"), SUCCESS);
    new Imports(ledger(), rules()).record(feed("2:b=10"), MONDAY, OPS);

    assertThat(
            List.of(
                camt("DBIT", REVERSAL, item("a")),
                camt("DBIT", code("RCDT", "RRTN"), item("b")),
                camt("DBIT", text("/PREF/" + call.id().replace("-", "") + "/")),
                camt("DBIT", item(call.id()))))
        .containsExactly("unclear", "unclear", "unclear", "unclear");
    assertThat(
            List.of(
                camt("DBIT", REVERSAL, item("rent")),
                camt("DBIT", code("RCDT", "RRTN"), item("rent")),
                camt("DBIT", text(UUID.randomUUID().toString()))))
        .containsOnly("other_money");
  }

  @Test
  void aSumIsInQuestionUntilItsDaysReturnsAddUpToIt() {
    Attempt call = call(list("1:a=10, 2:b=10, 3:c=10"), SUCCESS);
    String sum = entry(MONDAY, "DBIT", "20.00", code("IDDT", "UPDD"), batch(2, "x"));

    assertThat(take(Camt.file(sum))).isEqualTo("unclear");
    camt("DBIT", item(debit(call, 0), RETURN));
    take(Camt.file(entry(TUESDAY, "DBIT", "10.00", item(debit(call, 2), RETURN))));
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(1L, List.of());
    camt("DBIT", item(debit(call, 1), RETURN));
    assertThat(waitingReturns()).isZero();

    // The same returns cannot answer a second sum.
    assertThat(take(Camt.file(sum.replace(">x<", ">y<")))).isEqualTo("unclear");
  }

  @Test
  void aSumWhoseItemsFollowInTheSameFileNeedsNobody() {
    Attempt call = call(list("1:a=10"), SUCCESS);
    String file =
        Camt.file(
            entry(MONDAY, "DBIT", "10.00", code("IDDT", "UPDD")),
            entry(MONDAY, "DBIT", "10.00", item(debit(call, 0), RETURN)));

    assertThat(List.of(preview(file), take(file))).containsOnly("returned, no_change");
    assertThat(waitingReturns()).isZero();
  }

  @Test
  void aBatchOfReturnsThatListsOnlySomeOfThemIsASumToo() {
    Attempt call = call(list("1:a=10"), SUCCESS);

    assertThat(
            take(
                Camt.file(
                    entry(MONDAY, "DBIT", "30.00", batch(3, "x"), item(debit(call, 0), RETURN)))))
        .isEqualTo("returned, unclear");
  }

  @Test
  void aReversalThatAPersonConfirmsUndoesTheReturnAndItsRetry() {
    retryAfterADay();
    BatchRef list = list("1:a=10");
    String debit = debit(call(list, SUCCESS), 0);
    camt("CRDT", item(debit));
    String returned = entry(TUESDAY, "DBIT", "10.00", item(debit, RETURN));
    take(Camt.file(returned));
    String reversal = entry(MONDAY.plusDays(2), "CRDT", "10.00", REVERSAL, item(debit, RETURN));

    assertThat(take(Camt.file(reversal))).isEqualTo("unclear");
    assertThat(List.of(bank(list), stopped()))
        .containsExactly(List.of("returned AM04"), List.of("a"));
    assertThat(person().match(lastLine(), debit, OPS).message()).contains("returned already");
    assertThat(person().matchAsSettled(lastLine(), debit, OPS).message())
        .contains("user 1, reference a", "Its return is undone");

    assertThat(List.of(bank(list), stopped())).containsExactly(List.of("settled"), List.of());
    assertThat(take(Camt.file(returned, reversal))).isEqualTo("no_change, no_change");
    assertThat(reconcile(returned("'debit_id': '" + debit + "'"))).isEqualTo("1 unmatched");
    assertThat(person().ignore(lastLine(), OPS).taken()).isTrue();
    clock.advance(DAY.multipliedBy(2));
    assertThat(dueRetries()).isEmpty();

    assertThat(take(Camt.file(entry(MONDAY.plusDays(3), "DBIT", "10.00", item(debit, RETURN)))))
        .isEqualTo("returned");
    assertThat(movements())
        .containsExactly(
            "4 settled 10.00", "5 returned -10.00", "6 settled 10.00", "7 returned -10.00");
  }

  @Test
  void undoingAReturnWhoseRetryHasChargedIsAnOverpayment() {
    retryAfterADay();
    Attempt first = call(list("1:a=10"), SUCCESS);
    reconcile(returned(first));
    clock.advance(DAY);
    call(dueRetries().orElseThrow(), SUCCESS);
    camt("CRDT", REVERSAL, item(debit(first, 0)));

    assertThat(person().matchAsSettled(lastLine(), debit(first, 0), OPS).taken()).isTrue();

    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM overpayment"))).isOne();
  }

  @Test
  void aReturnThatIsReadAfterItsReversalIsInQuestion() {
    String debit = debit(call(list("1:a=10"), SUCCESS), 0);
    camt("CRDT", REVERSAL, item(debit));
    assertThat(person().matchAsSettled(lastLine(), debit, OPS).taken()).isTrue();

    assertThat(camt("DBIT", item(debit, RETURN))).isEqualTo("unclear");
  }

  @Test
  void aReturnThatIsReadAfterItWasDishonouredIsInQuestion() {
    String debit = debit(call(inDollars("1:a"), SUCCESS), 0);
    take(nacha(26, debit, "R68", "1"));
    assertThat(person().matchAsSettled(lastLine(), debit, OPS).taken()).isTrue();

    assertThat(take(nacha(26, debit, "R01", "2"))).isEqualTo("unclear");
  }

  @Test
  void theAnswerOfMatchNamesThePlannedRetryOrTheCommandForADebtThatWasSkipped() {
    retryAfterADay();
    Attempt call = call(list("1:a=10"), SUCCESS);
    reconcile(returned("'reference': 'a', 'amount': 13"));
    assertThat(person().match(lastLine(), debit(call, 0), OPS).message())
        .contains("user 1, reference a", "A retry is planned for 2027-01-05");

    BatchRef list = list("2:b=10");
    camt("CRDT", code("RCDT", "ESCT"), item("b"));
    assertThat(step(list)).isInstanceOf(Step.Done.class);
    assertThat(person().ignore(lastLine(), OPS).message())
        .contains("winnow recollect --reference b");
  }

  @Test
  void aSettlementAfterABookedReturnIsInQuestionAndOneBeforeItIsNot() {
    Attempt call = call(list("1:a=10, 2:b=10, 3:c=10, 4:d=10"), SUCCESS);
    camt("CRDT", item(debit(call, 0)));
    take(statusReport(DEBITS, "", status(debit(call, 3), "RJCT", "AM04")));
    String file =
        Camt.file(
            entry(MONDAY, "DBIT", "10.00", item(debit(call, 0), RETURN)),
            entry(MONDAY, "DBIT", "10.00", item(debit(call, 1), RETURN)),
            entry(MONDAY, "DBIT", "10.00", item(debit(call, 2), RETURN)),
            entry(TUESDAY, "CRDT", "10.00", item(debit(call, 0))),
            entry(MONDAY, "CRDT", "10.00", item(debit(call, 1))),
            entry(TUESDAY, "CRDT", "10.00", item(debit(call, 3))));

    assertThat(List.of(preview(file), take(file)))
        .containsOnly("returned, returned, returned, unclear, settled, settled");
    assertThat(reconcile(settled("'reference': 'b'"), settled("'reference': 'c'")))
        .isEqualTo("1 unmatched");
    assertThat(reconcile(settled("'reference': 'c'"))).isEqualTo("1 unmatched");
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(2L, List.of("a", "c"));
  }

  @Test
  void aSettlementAfterAReturnIsInQuestionEvenIfItIsReadFirst() {
    retryAfterADay();
    BatchRef list = list("1:a=10, 2:b=10");
    Attempt call = call(list, SUCCESS);
    camt("CRDT", item(debit(call, 0)));
    take(Camt.file(entry(MONDAY.plusDays(2), "CRDT", "10.00", item(debit(call, 1)))));
    String newestFirst =
        Camt.file(
            entry(MONDAY.plusDays(2), "CRDT", "10.00", item(debit(call, 0))),
            entry(TUESDAY, "DBIT", "10.00", item(debit(call, 1), RETURN)),
            entry(TUESDAY, "DBIT", "10.00", item(debit(call, 0), RETURN)));

    assertThat(List.of(preview(newestFirst), take(newestFirst)))
        .containsOnly("no_change, returned, returned, unclear, unclear");
    clock.advance(DAY.multipliedBy(3));
    assertThat(dueRetries()).isEmpty();

    assertThat(person().matchAsSettled(lastLine(), debit(call, 0), OPS).taken()).isTrue();
    assertThat(take(newestFirst)).isEqualTo("no_change, no_change, no_change");
    assertThat(List.of(bank(list), stopped()))
        .containsExactly(List.of("settled", "returned AM04"), List.of("b"));
  }

  @Test
  void aDoubtWhoseDebitWasReturnedAndThenSettledCannotBeRetried() {
    Attempt call = abandon(list("1:a=10, 2:b=10"));
    camt("DBIT", item(debit(call, 0), RETURN));

    assertThat(take(Camt.file(entry(TUESDAY, "CRDT", "10.00", item(debit(call, 0))))))
        .isEqualTo("unclear");
    assertThat(decide(call, Decision.RETRY).message()).contains("the bank has settled");
  }

  @Test
  void aRetriedCallLeavesOutAnEntryInQuestionEvenIfItHasNoReference() {
    BatchRef list = list("1=10, 2:b=10, 3=10");
    Attempt call = abandon(list);
    camt("DBIT", item(debit(call, 0)));
    camt("DBIT", item(debit(call, 1)));

    assertThat(decide(call, Decision.RETRY).taken()).isTrue();
    assertThat(sent(claim(list))).containsExactly("3");
  }

  @Test
  void aPartPaymentOfAFailedDebtIsInQuestion() {
    reconcile(returned(call(list("1:a=25"), SUCCESS)));

    assertThat(camt("CRDT", item("a"))).isEqualTo("unclear");
  }

  @Test
  void aTransferWithADebtsReferenceIsInQuestionUntilTheDebtIsImportedOrWithdrawn() {
    reconcile(returned(call(list("1:a=10"), SUCCESS)));
    list("2:b=10");
    String transfer = code("RCDT", "ESCT");

    assertThat(camt("CRDT", transfer, item("a"))).isEqualTo("unclear");
    assertThat(camt("CRDT", transfer, item("b", RETURN))).isEqualTo("unclear");
    assertThat(camt("CRDT", transfer, item("rent"))).isEqualTo("other_money");
    assertThat(stopped()).containsExactly("a", "b");

    new Imports(ledger(), rules()).record(feed("1:a=10"), MONDAY, OPS);

    assertThat(stopped()).containsExactly("b");
    var unused = new Withdrawals(ledger()).withdraw(List.of("b"), OPS);
    assertThat(waitingReturns()).isZero();
    assertThat(take(Camt.file(entry(TUESDAY, "CRDT", "5.00", transfer, item("a")))))
        .isEqualTo("no_change");
  }

  @Test
  void nachaEntriesThatAreNoPlainReturnAreInQuestion() {
    BatchRef list = inDollars("1:a");
    String debit = debit(call(list, SUCCESS), 0);

    assertThat(
            List.of(
                take(nacha(26, debit, "R68", "1")),
                take(nacha(26, "a", "R24", "2")),
                take(nacha(27, "a", "R01", "3")),
                take(nacha(27, "a", "", "REJ06030")),
                take(nacha(21, debit, "R03", "4"))))
        .containsOnly("unclear");
    assertThat(take(nacha(21, "a", "R03", "5"))).isEqualTo("other_money");
    assertThat(bank(list)).containsExactly("-");
  }

  @Test
  void anIdThatIsOneDebtsReferenceAndAnotherUsersIdIsUnmatched() {
    Attempt call = call(inDollars("1041:inv-9", "77:1041", "5:other"), SUCCESS);

    assertThat(take(nacha(26, "1041", "R01", "1"))).isEqualTo("unmatched");

    assertThat(stopped()).containsExactly("1041", "inv-9");
    assertThat(person().match(lastLine(), debit(call, 2), OPS).taken()).isFalse();
    assertThat(person().match(lastLine(), debit(call, 0), OPS).message())
        .contains("user 1041, reference inv-9");
    assertThat(reconcile(returned("'reference': '1041'"))).isEqualTo("1 returned");
  }

  @Test
  void aStatusReportIsInQuestionWhereItDoesNotSayWhatFailed() {
    call(list("1:a, 2:b, 3:c"), SUCCESS);
    String twoRejected =
        "<GrpSts>PART</GrpSts><NbOfTxsPerSts><DtldNbOfTxs>2</DtldNbOfTxs><DtldSts>RJCT</DtldSts></NbOfTxsPerSts>";

    assertThat(take(statusReport(DEBITS, "", status("a", "CANC", "") + status("b", "", "AC01"))))
        .isEqualTo("unclear, unclear");
    assertThat(
            take(
                statusReport(
                    "PAIN.001.001.03", "<GrpSts>RJCT</GrpSts>", status("c", "RJCT", "AC01"))))
        .isEqualTo("other_money");
    assertThat(take(statusReport("PAIN.008.001.02", twoRejected, status("c", "RJCT", "AC01"))))
        .isEqualTo("returned, unclear");
  }

  @Test
  void anAcceptanceThatIsDatedAfterItsDebitsRejectionIsInQuestion() {
    Attempt call = call(list("1:a, 2:b"), SUCCESS);
    String rejected = status(debit(call, 0), "RJCT", "AM04");
    String accepted = status(debit(call, 0), "ACSC", "") + status(debit(call, 1), "ACSC", "");
    take(statusReportOf(TUESDAY, rejected));

    assertThat(take(statusReportOf(MONDAY, accepted))).isEqualTo("no_change, no_change");
    String later = statusReportOf(MONDAY.plusDays(2), accepted);
    assertThat(List.of(take(later), take(later))).containsOnly("unclear, no_change");
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(1L, List.of("a"));
  }

  @Test
  void aReturnThatWasBookedBeforeTheSettlementLeavesARejectedDebitInQuestion() {
    String debit = debit(call(list("1:a=10"), SUCCESS), 0);
    take(statusReportOf(MONDAY, status(debit, "RJCT", "AM04")));
    take(Camt.file(entry(MONDAY.plusDays(2), "CRDT", "10.00", item(debit))));

    assertThat(take(Camt.file(entry(TUESDAY, "DBIT", "10.00", item(debit, RETURN)))))
        .isEqualTo("no_change, unclear");
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(1L, List.of("a"));
  }

  @Test
  void anUndatedReturnInAFileIsAskedAboutOnceForEachTry() {
    BatchRef first = list("1:a");
    call(first, SUCCESS);
    StatementLine line = returned("'reference': 'a'");
    List<NamedStatement> feed = List.of(new NamedStatement("feed", List.of(line)::forEach, true));
    reconcile(line);
    call(copyOf(first, ListKind.RECOLLECT), SUCCESS);

    assertThat(counts(new Reconciler(ledger(), result -> {}).take(feed))).isEqualTo("nothing");
    assertThat(reconcile(line)).isEqualTo("1 unmatched");
    assertThat(person().ignore(lastLine(), OPS).taken()).isTrue();
    assertThat(reconcile(line)).isEqualTo("nothing");
  }

  @Test
  void ignoringAStatementLeavesTheLinesThatStopADebt() {
    call(list("1:a=25"), SUCCESS);
    String foreign = entry(MONDAY, "DBIT", "10.00", item("theirs", RETURN));
    take("in/savings.xml", Camt.file(foreign, foreign, foreign.replace("theirs", "a")));
    take("in/daily.xml", Camt.file(foreign.replace("theirs", "x")));
    take("in/daily.xml", Camt.file(foreign.replace("theirs", "y")));

    assertThat(person().ignoreStatement("daily.xml", OPS).message())
        .contains("Several", "in/daily.xml#");
    assertThat(person().ignoreStatement("other.xml", OPS).taken()).isFalse();
    assertThat(person().ignoreStatement("savings.xml", OPS).message())
        .contains("Ignored 2 lines", "Left to decide");
    assertThat(List.of(waitingReturns(), stopped())).containsExactly(3L, List.of("a"));
  }

  @Test
  void equalLinesShareTheirDebtsUntilTheLastIsDecided() {
    call(list("1:a=10, 1:b=10, 1:c=20"), SUCCESS);
    String payer = "'user_id': 1, 'amount': 10";
    reconcile(returned(payer), returned(payer + ", 'code': 'MS03'"));

    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM questioned_debt")))
        .isEqualTo(2);
    assertThat(person().ignore(1, OPS).taken()).isTrue();
    assertThat(stopped()).containsExactly("a", "b");
    assertThat(person().ignore(2, OPS).taken()).isTrue();
    assertThat(stopped()).isEmpty();
  }

  @Test
  void onlyWhatTheLedgerKnowsOfALineIsSafeToShow() {
    call(list("7:a=10"), SUCCESS);
    String iban = "DE89370400440532013000";
    reconcile(
        returned(
            "'reference': '"
                + iban
                + "', 'amount': 5, 'code': '"
                + iban
                + "', 'currency': 'Ann Lee'"),
        returned("'user_id': 7, 'amount': 5"));

    assertThat(ledger().<List<WaitingLine>>read(tx -> WaitingLine.oldest(tx, 5)))
        .extracting(line -> line.describeSafely().replaceFirst(" is .*", ""))
        .containsExactly(
            "Bank line 1 (return of a debit, 5)", "Bank line 2 (return of a debit, 5, code AM04)");
    assertThat(ledger().<List<WaitingLine>>read(tx -> WaitingLine.oldest(tx, 5)))
        .extracting(WaitingLine::knownUser)
        .containsExactly(null, "7");
  }

  @Test
  void theReversalOfAPurgedDebitIsInQuestion() {
    call(list("1:a=10"), SUCCESS);
    clock.advance(DAY);
    purgeBefore(TUESDAY);

    assertThat(camt("CRDT", REVERSAL, item("a"))).isEqualTo("unclear");
  }

  @Test
  void aPurgeTakesTheUserOutOfALineThatStillWaits() {
    call(list("4242:a=10, 4242:b=10"), SUCCESS);
    reconcile(returned("'user_id': 4242, 'amount': 10"));
    assertThat(ledger().<List<WaitingLine>>read(tx -> WaitingLine.ofUser(tx, "4242"))).hasSize(1);
    clock.advance(DAY);

    purgeBefore(TUESDAY);

    assertThat(ledger().<List<WaitingLine>>read(tx -> WaitingLine.ofUser(tx, "4242"))).isEmpty();
    assertThat(ledger().<List<WaitingLine>>read(tx -> WaitingLine.oldest(tx, 5)))
        .singleElement()
        .satisfies(line -> assertThat(line.toString()).doesNotContain("4242"));
    assertThat(stopped()).containsExactly("a", "b");
  }

  /** Each line has a debit of its own, which nothing else is said of. */
  @Test
  void whateverALineWithADebitIdSaysItChangesTheRecordOrReachesAPerson() {
    int lines = 400;
    Random random = new Random(25);
    Attempt call =
        call(
            list(
                IntStream.range(0, lines)
                    .mapToObj(at -> at + ":r" + at + "=10")
                    .collect(joining(","))),
            SUCCESS);
    List<String> entries =
        IntStream.range(0, lines - 60)
            .mapToObj(at -> anyEntry(random, debit(call, at), "r" + at))
            .toList();
    Map<String, String> files = new HashMap<>();
    List<LineResult> all = new ArrayList<>();
    take(Camt.file(entries.toArray(String[]::new)));
    all.addAll(results);
    for (int at = lines - 60; at < lines; at++) {
      String id = debit(call, at);
      files.put(
          id,
          random.nextBoolean()
              ? nacha(
                  pick(random, 21, 26, 27, 37, 56),
                  id,
                  pick(random, "R01", "R24", "R61", "R77", "X99"),
                  pick(random, "1", "REJ"))
              : statusReport(
                  pick(random, DEBITS, "", "NOTPROVIDED"),
                  pick(random, "", "<GrpSts>PART</GrpSts>"),
                  status(
                      id,
                      pick(random, "RJCT", "CANC", "BLCK", "", "rjct"),
                      pick(random, "AM04", "AM05", "DU01"))));
      take(files.get(id));
      all.addAll(results);
    }

    for (int at = 0; at < lines; at++) {
      Set<String> names = Set.of(debit(call, at), "r" + at);
      assertThat(all)
          .as(at < entries.size() ? entries.get(at) : files.get(debit(call, at)))
          .anyMatch(
              result ->
                  names.contains(
                          requireNonNullElse(
                              result.line().ids().debitId(), "" + result.line().ids().reference()))
                      && (result.facts() > 0 || result.needsAPerson()));
    }
  }

  private static String anyEntry(Random random, String debit, String reference) {
    String id = random.nextBoolean() ? debit : debit.toLowerCase(Locale.ROOT);
    String reason = pick(random, "", "", RETURN, "<RtrInf/>", RETURN.replace("AM04", "AM05"));
    String other = pick(random, "NOTPROVIDED", reference);
    String details =
        pick(
            random,
            item(id, reason),
            item(other, reason).replace("</Refs>", "<InstrId>" + id + "</InstrId></Refs>"),
            item(other, reason).replace("</Refs>", "<TxId>" + id + "</TxId></Refs>"),
            item(
                other,
                reason,
                "<RmtInf><Ustrd>Invoice</Ustrd><Ustrd>EREF+" + id + "SVWZ+x</Ustrd></RmtInf>"),
            item(other, reason) + text("/EREF/" + id + "/"),
            item("x") + item("y") + text(id),
            batch(2, "x") + text("Returned: " + id),
            batch(2, id),
            text(id));
    return entry(
        pick(random, MONDAY, TUESDAY),
        pick(random, "CRDT", "DBIT"),
        pick(random, "10.00", "10.00", "13.00"),
        pick(random, "", REVERSAL, REVERSAL.replace("true", "false")),
        random.nextInt(5) == 0
            ? ""
            : code(
                pick(random, "IDDT", "RDDT", "RCDT", "ICDT", "MDOP"),
                pick(random, "UPDD", "PRDD", "RRTN", "ESDD", "ESCT", "OTHR")),
        details);
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
