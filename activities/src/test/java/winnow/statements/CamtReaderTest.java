package winnow.statements;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.entry.DebitId;
import winnow.statements.StatementLine.Kind;

class CamtReaderTest extends StatementCase {
  private static final String RETURN = "<RtrInf><Rsn><Cd>AM04</Cd></Rsn></RtrInf>";
  private static final String NAMES_THE_DEBIT = "<AddtlNtryInf>EREF+" + DEBIT + "</AddtlNtryInf>";

  private static String camt(String... entries) {
    return "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.08'><BkToCstmrStmt>"
        + "<GrpHdr><CreDtTm>2027-01-06T08:00:00</CreDtTm></GrpHdr><Stmt>\n"
        + String.join("\n", entries)
        + "</Stmt></BkToCstmrStmt></Document>";
  }

  private static String entry(String direction, String amount, String... details) {
    return "<Ntry>"
        + amount(amount)
        + "<CdtDbtInd>"
        + direction
        + "</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts>"
        + "<BookgDt><Dt>2027-01-05</Dt></BookgDt><NtryDtls>"
        + String.join("", details)
        + "</NtryDtls></Ntry>";
  }

  private static String item(String id, String rest) {
    return "<TxDtls><Refs><EndToEndId>" + id + "</EndToEndId></Refs>" + rest + "</TxDtls>";
  }

  private static String amount(String amount) {
    return "<Amt Ccy='EUR'>" + amount + "</Amt>";
  }

  private static String batchOf(int count) {
    return "<Btch><NbOfTxs>" + count + "</NbOfTxs></Btch>";
  }

  /** Puts an element into the entry, before its details. */
  private static String with(String element, String entry) {
    return entry.replace("<NtryDtls>", element + "<NtryDtls>");
  }

  /** Each line's question, or its kind if it has none. */
  private List<String> questions(String entry) throws IOException {
    return read(camt(entry)).stream()
        .map(line -> line.question() == null ? line.kind().word() : line.question().word())
        .toList();
  }

  @Test
  void everyMessageAndVersionGivesTheSameLines() throws IOException {
    String v8 =
        camt(entry("DBIT", "30.00", item("inv-1", RETURN)), entry("CRDT", "5.00", item(DEBIT, "")));
    List<String> expected =
        List.of(
            "return of reference inv-1, EUR 30.00, code AM04, dated 2027-01-05",
            "settlement of debit " + DEBIT + ", EUR 5.00, dated 2027-01-05");

    for (String file :
        List.of(
            v8,
            v8.replace("<Sts><Cd>BOOK</Cd></Sts>", "<Sts>BOOK</Sts>"),
            v8.replace("BkToCstmrStmt", "BkToCstmrAcctRpt").replace("Stmt>", "Rpt>"),
            v8.replace("BkToCstmrStmt", "BkToCstmrDbtCdtNtfctn").replace("Stmt>", "Ntfctn>"),
            v8.replaceAll("<(/?)", "<$1c:").replace("xmlns=", "xmlns:c="),
            "\uFEFF<Envelope><AppHdr/>" + v8 + "</Envelope>")) {
      assertThat(described(file)).isEqualTo(expected);
    }
    assertThat(read(v8.getBytes(StandardCharsets.UTF_16))).isEqualTo(read(v8));
  }

  @Test
  void feesAreNotPartOfTheAmount() throws IOException {
    String instructed = "<AmtDtls><InstdAmt>" + amount("50.00") + "</InstdAmt></AmtDtls>";
    String fee =
        "<Chrgs><Rcrd>" + amount("3.00") + "<ChrgInclInd>true</ChrgInclInd></Rcrd></Chrgs>";

    assertThat(
            read(
                camt(
                    entry("DBIT", "53.00", item("a", amount("53.00") + instructed + RETURN)),
                    entry("DBIT", "53.00", item("b", fee + RETURN)),
                    entry("DBIT", "50.00", item("c", fee.replace("true", "false") + RETURN)),
                    entry("CRDT", "47.00", item("d", fee)))))
        .extracting(line -> String.valueOf(line.amount()))
        .containsExactly("50.00", "50.00", "50.00", "50.00");
  }

  @Test
  void anEntrysAmountIsNotTakenForOneOfSeveralItems() throws IOException {
    assertThat(read(camt(entry("DBIT", "20.00", item("a", RETURN), item("b", RETURN)))))
        .extracting(StatementLine::amount)
        .containsExactly(null, null);
  }

  @Test
  void moneyThatIsNoDebitOfOursIsOnlyCounted() throws IOException {
    assertThat(
            read(
                camt(
                    entry("CRDT", "1.00", item("a payment out that came back", RETURN)),
                    entry("DBIT", "1.00", item("a payment out", "")),
                    entry("CRDT", "1.00", item("NOTPROVIDED", "")),
                    entry("CRDT", "1.00"),
                    entry("CRDT", "1.00", item("NOTPROVIDED", ""))
                        .replace("<Sts>", "<RvslInd>true</RvslInd><Sts>"),
                    entry("DBIT", "1.00", item("not booked", RETURN)).replace("BOOK", "PDNG"))))
        .extracting(StatementLine::kind)
        .hasSize(6)
        .containsOnly(StatementLine.Kind.OTHER);
  }

  @Test
  void aReturnWithoutAnIdIsStillAReturn() throws IOException {
    assertThat(described(camt(entry("DBIT", "1.00", item("NOTPROVIDED", "<RtrInf/>")))))
        .containsExactly("return of a debit, EUR 1.00, dated 2027-01-05");
  }

  @Test
  void aBatchIsOneLineUnlessItNamesItsItems() throws IOException {
    String batch = "<Btch><PmtInfId>call-1</PmtInfId><NbOfTxs>2</NbOfTxs></Btch>";

    List<StatementLine> lines =
        read(
            camt(
                entry("CRDT", "7.00", batch),
                entry(
                    "CRDT", "7.00", batch, item("a", amount("3.00")), item("b", amount("4.00")))));

    assertThat(lines)
        .extracting(StatementLine::describe)
        .containsExactly(
            "credit for a batch call-1, EUR 7.00, dated 2027-01-05",
            "settlement of reference a, EUR 3.00, dated 2027-01-05",
            "settlement of reference b, EUR 4.00, dated 2027-01-05");
    assertThat(lines.get(0).count()).isEqualTo(2);
  }

  @Test
  void eachBatchOfAnEntryHasOnlyItsOwnAmount() throws IOException {
    String first = "<Btch><PmtInfId>call-1</PmtInfId><TtlAmt Ccy='EUR'>3.00</TtlAmt></Btch>";
    String second = "<Btch><PmtInfId>call-2</PmtInfId></Btch>";

    assertThat(described(camt(entry("CRDT", "7.00", first, second))))
        .containsExactly(
            "credit for a batch call-1, EUR 3.00, dated 2027-01-05",
            "credit for a batch call-2, dated 2027-01-05");
  }

  @Test
  void feesAreNotPartOfABatchsAmount() throws IOException {
    String fee = "<Chrgs><TtlChrgsAndTaxAmt Ccy='EUR'>1.00</TtlChrgsAndTaxAmt></Chrgs>";
    String batch = "<Btch><PmtInfId>call-1</PmtInfId></Btch>";

    assertThat(
            read(
                camt(
                    with(fee, entry("CRDT", "6.00", batch)),
                    with(fee, entry("DBIT", "8.00", batch)))))
        .extracting(line -> String.valueOf(line.amount()))
        .containsExactly("7.00", "7.00");
  }

  @Test
  void anEntrysFeeIsTakenOutOfItsOnlyItemUnlessThatHasTheDebitsOwnAmount() throws IOException {
    String fee = "<Chrgs><Rcrd>" + amount("3.00") + "<ChrgInclInd>1</ChrgInclInd></Rcrd></Chrgs>";

    for (String ofItem : List.of("", amount("53.00"), amount("50.00"))) {
      assertThat(read(camt(with(fee, entry("DBIT", "53.00", item("a", ofItem + RETURN))))))
          .extracting(line -> String.valueOf(line.amount()))
          .containsExactly("50.00");
    }
  }

  @Test
  void anEntryWithNoItemsIsAboutTheDebitOrTheCallInItsText() throws IOException {
    String call = "5b0e8c3a-6f1d-4c57-9a42-7d3e1b9f0c68";
    String namesTheCall = "<AddtlNtryInf>Batch " + call + "</AddtlNtryInf>";

    assertThat(questions(with(NAMES_THE_DEBIT, entry("CRDT", "7.00")))).containsExactly("credit");
    assertThat(read(camt(with(namesTheCall, entry("DBIT", "7.00")))))
        .extracting(StatementLine::question, StatementLine::calls)
        .containsExactly(tuple(Question.SUM, List.of(call)));
    assertThat(read(camt(with(namesTheCall, entry("DBIT", "7.00", item("a", ""))))))
        .extracting(StatementLine::question, StatementLine::calls)
        .containsExactly(tuple(Question.TAKEN_BACK, List.of(call)));
  }

  @Test
  void aCreditWhoseTextNamesSeveralDebitsSettlesNone() throws IOException {
    String text = "<AddtlNtryInf>" + DEBIT + " " + new DebitId("0123456789", 8) + "</AddtlNtryInf>";

    assertThat(questions(with(text, entry("CRDT", "7.00"))))
        .containsExactly("other_settlement", "other_settlement");
  }

  @Test
  void aTransferThatIsSentBackIsNoReturnedDebit() throws IOException {
    String transfer = "<BkTxCd><Domn><Fmly><Cd>RCDT</Cd></Fmly></Domn></BkTxCd>";

    assertThat(questions(with(transfer, entry("DBIT", "7.00", item("a", RETURN)))))
        .containsExactly("transfer_sent_back");
  }

  @Test
  void creditedItemsWithoutIdsAreOneCreditForTheirBatch() throws IOException {
    String unnamed = item("NOTPROVIDED", "");

    assertThat(read(camt(entry("CRDT", "7.00", batchOf(2), unnamed, unnamed))))
        .extracting(StatementLine::kind, StatementLine::count)
        .containsExactly(tuple(Kind.BATCH_CREDIT, 2));
  }

  @Test
  void aBatchThatListsOnlySomeOfItsReturnsIsAlsoASumInQuestion() throws IOException {
    String returned = item("a", RETURN);

    assertThat(questions(entry("DBIT", "7.00", batchOf(1), returned))).containsExactly("returned");
    assertThat(questions(entry("DBIT", "7.00", batchOf(2), returned)))
        .containsExactly("returned", "sum");
    assertThat(questions(entry("DBIT", "7.00", batchOf(2), item(DEBIT, ""))))
        .containsExactly("taken_back");
  }

  @Test
  void aSumIsInQuestionIfOnlyItsItemIsCodedAsADirectDebit() throws IOException {
    String coded = "<TxDtls><BkTxCd><Domn><Fmly><Cd>IDDT</Cd></Fmly></Domn></BkTxCd></TxDtls>";

    assertThat(questions(entry("DBIT", "7.00", coded))).containsExactly("sum");
    assertThat(questions(entry("DBIT", "7.00", item("a", RETURN), coded)))
        .containsExactly("returned", "sum");
  }

  @Test
  void anEntrysTextNamesTheDebitOfItsOnlyItem() throws IOException {
    assertThat(
            described(
                camt(with(NAMES_THE_DEBIT, entry("DBIT", "7.00", item("NOTPROVIDED", RETURN))))))
        .containsExactly("return of debit " + DEBIT + ", EUR 7.00, code AM04, dated 2027-01-05");
  }

  @Test
  void aDebitThatAnEntryNamesAndNoneOfItsItemsDoesIsInQuestion() throws IOException {
    assertThat(
            questions(
                with(NAMES_THE_DEBIT, entry("DBIT", "7.00", item("a", RETURN), item("b", RETURN)))))
        .containsExactly("returned", "returned", "taken_back");
    assertThat(
            questions(with(NAMES_THE_DEBIT, entry("CRDT", "7.00", item("a", ""), item("b", "")))))
        .containsExactly("credit", "credit", "other_settlement");
    assertThat(
            questions(with(NAMES_THE_DEBIT, entry("CRDT", "7.00", item(DEBIT, ""), item("b", "")))))
        .containsExactly("credit", "credit");
  }

  @Test
  void theBanksOwnIdsTellEqualLinesApart() throws IOException {
    String returned =
        "<TxDtls><Refs><AcctSvcrRef>item-1</AcctSvcrRef><MndtId>m-7</MndtId></Refs>"
            + RETURN
            + "</TxDtls>";

    assertThat(
            read(
                camt(
                    with(
                        "<AcctSvcrRef>entry-1</AcctSvcrRef>",
                        entry("DBIT", "7.00", batchOf(2), returned)))))
        .extracting(StatementLine::bankReference, StatementLine::count)
        .containsExactly(tuple("entry-1 item-1 m-7", null), tuple("entry-1", 2));
  }

  @Test
  void wrongControlTotalsRefuseTheFile() throws IOException {
    String summary =
        "<TxsSummry><TtlNtries><NbOfNtries>%d</NbOfNtries></TtlNtries><TtlCdtNtries><Sum>%s</Sum></TtlCdtNtries></TxsSummry>";
    String credit = entry("CRDT", "7.00");

    assertThat(read(camt(summary.formatted(1, "7.0"), credit))).hasSize(1);
    assertRefused(
        camt(summary.formatted(2, "7.00"), credit), "control totals", "2 entries", "1 entry");
    assertRefused(camt(summary.formatted(1, "8.00"), credit), "credits of 8.00", "holds 7.00");
  }

  @Test
  void theSummaryOfOnePageOfSeveralIsNotChecked() throws IOException {
    String summary =
        "<TxsSummry><TtlCdtNtries><NbOfNtries>2</NbOfNtries></TtlCdtNtries></TxsSummry>";
    String page = "<StmtPgntn><PgNb>%d</PgNb><LastPgInd>%s</LastPgInd></StmtPgntn>";
    String credit = entry("CRDT", "7.00");

    assertThat(read(camt(page.formatted(1, false), summary, credit))).hasSize(1);
    assertThat(read(camt(page.formatted(2, true), summary, credit))).hasSize(1);
    assertRefused(camt(page.formatted(1, true), summary, credit), "2 entries");
  }

  @Test
  void theSumOfAllEntriesMayBeGrossOrNet() throws IOException {
    String summary =
        "<TxsSummry><TtlNtries><NbOfNtries>2</NbOfNtries><Sum>%s</Sum></TtlNtries><TtlDbtNtries><Sum>%s</Sum></TtlDbtNtries></TxsSummry>";
    String entries = entry("CRDT", "7.00") + entry("DBIT", "9.00");

    assertThat(read(camt(summary.formatted("16.00", "9.00"), entries))).hasSize(2);
    assertThat(read(camt(summary.formatted("-2.00", "-9.00"), entries))).hasSize(2);
    assertRefused(camt(summary.formatted("15.00", "9.00"), entries), "a sum of 15.00");
    assertRefused(camt(summary.formatted("16.00", "8.00"), entries), "debits of 8.00");
  }

  @Test
  void aFileThatIsCutOffAnywhereIsRefused() {
    String whole = camt(entry("DBIT", "30.00", item("a", RETURN)));
    for (int length = 1; length < whole.length(); length += 7) {
      assertRefused(whole.substring(0, length), "cut off");
    }
  }

  @Test
  void otherKindsAndBadValuesAreRefusedWithTheirPlace() {
    assertRefused(
        "<Document><CstmrDrctDbtInitn/></Document>", "Document/CstmrDrctDbtInitn", "no camt.052");
    assertRefused(camt(entry("CRDT", "1,00")), "line 2", "\"1,00\"");
    assertRefused(camt("<Ntry/>"), "line 2", "lacks its Amt");
  }

  @Test
  void noEntityIsResolved() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "a");
    assertRefused(
        "<!DOCTYPE d [<!ENTITY e SYSTEM '"
            + secret.toUri()
            + "'>]>"
            + camt(entry("CRDT", "1", item("&e;", ""))),
        "DOCTYPE");
  }

  @Test
  void sizeAndNestingHaveLimits() {
    assertRefused(camt("<a>".repeat(60)), "limit of 50 levels");
    assertRefused(camt("<!--" + "x".repeat(2 << 20) + "-->"), "limit of 1 MiB");
    assertRefused(
        "<a>" + IntStream.range(0, 10_001).mapToObj(at -> "<n" + at + "/>").collect(joining()),
        "limit of 10,000 element names");
  }

  @ParameterizedTest
  @CsvSource({
    "DBIT, IDDT, UPDD, false, debit, returned",
    "DBIT, IDDT, UPDD, false, text, returned",
    "DBIT, ICDT, UPDD, false, reference, taken_back",
    "DBIT, RDDT, UPDD, false, reference, other",
    "CRDT, IDDT, UPDD, false, debit, reversal",
    "CRDT, RCDT, ESCT, false, debit, credit",
    "CRDT, RCDT, ESCT, false, reference, transfer",
    "DBIT, RCDT, ESCT, false, reference, transfer_sent_back",
    "DBIT, ICDT, ESCT, true, reference, settlement_reversed",
    "CRDT, ICDT, ESCT, true, reference, reversal"
  })
  void anItemWithNoReasonMeansWhatItsCodesSay(
      String side,
      String family,
      String subFamily,
      boolean reversal,
      String namedBy,
      String meaning)
      throws IOException {
    String codes =
        "<RvslInd>%s</RvslInd><BkTxCd><Domn><Fmly><Cd>%s</Cd><SubFmlyCd>%s</SubFmlyCd></Fmly></Domn></BkTxCd>"
            .formatted(reversal, family, subFamily);
    String item = item(namedBy.equals("debit") ? DEBIT : "inv-1", "");
    String text = namedBy.equals("text") ? NAMES_THE_DEBIT : "";

    assertThat(questions(with(codes + text, entry(side, "7.00", item)))).containsExactly(meaning);
  }
}
