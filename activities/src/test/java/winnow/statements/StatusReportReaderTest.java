package winnow.statements;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusReportReaderTest extends StatementCase {
  private static String report(String group, String batch) {
    return "<Document><CstmrPmtStsRpt><GrpHdr><CreDtTm>2027-01-05T23:30:00-02:00</CreDtTm></GrpHdr>"
        + "<OrgnlGrpInfAndSts><OrgnlMsgId>call-1</OrgnlMsgId><OrgnlMsgNmId>pain.008.001.02</OrgnlMsgNmId>"
        + group
        + "</OrgnlGrpInfAndSts><OrgnlPmtInfAndSts>"
        + batch
        + "</OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>";
  }

  private static String item(String id, String status) {
    return "<TxInfAndSts><OrgnlEndToEndId>"
        + id
        + "</OrgnlEndToEndId><TxSts>"
        + status
        + "</TxSts>"
        + reason("AC01")
        + "<OrgnlTxRef><Amt><InstdAmt Ccy='EUR'>9.50</InstdAmt></Amt></OrgnlTxRef></TxInfAndSts>";
  }

  private static String reason(String code) {
    return "<StsRsnInf><Rsn><Cd>" + code + "</Cd></Rsn></StsRsnInf>";
  }

  @Test
  void onlyRejectionsCount() throws IOException {
    String file = report("<GrpSts>PART</GrpSts>", item("a", "ACSC") + item(DEBIT, "RJCT"));

    assertThat(described(file))
        .containsExactly(
            "other money",
            "rejection of debit " + DEBIT + ", EUR 9.50, code AC01, dated 2027-01-06");
    assertThat(read(file).get(1).calls()).containsExactly("call-1");
  }

  @Test
  void aRejectionOfEverythingIsOneLine() throws IOException {
    String expected = "rejection of the whole file or batch call-1, code DU01, dated 2027-01-06";
    String group = "<GrpSts>RJCT</GrpSts>" + reason("DU01");

    assertThat(described(report(group, ""))).containsExactly(expected);
    assertThat(described(report(group, "<PmtInfSts>RJCT</PmtInfSts>"))).containsExactly(expected);
  }

  @Test
  void aRejectionOfEverythingNeedsNoLineOfItsOwnIfItNamesEveryItem() throws IOException {
    String group = "<OrgnlNbOfTxs>2</OrgnlNbOfTxs><GrpSts>RJCT</GrpSts>";

    assertThat(read(report(group, item("a", "RJCT") + item("b", "RJCT"))))
        .extracting(StatementLine::kind)
        .containsExactly(StatementLine.Kind.REJECTED, StatementLine.Kind.REJECTED);
    assertThat(read(report(group, item("a", "RJCT"))))
        .extracting(StatementLine::kind)
        .containsExactly(StatementLine.Kind.REJECTED, StatementLine.Kind.FILE_REJECTED);
  }

  @Test
  void aRejectedTransferIsNoReturnedDebit() throws IOException {
    assertThat(described(report("", item("a", "RJCT")).replace("pain.008", "pain.001")))
        .containsExactly("other money");
  }

  @Test
  void aBatchThatIsRejectedRejectsItsItemsAndNamesItsCall() throws IOException {
    String batch = "<OrgnlPmtInfId>batch-1</OrgnlPmtInfId><PmtInfSts>RJCT</PmtInfSts>";
    String item = "<TxInfAndSts><AddtlInf>" + DEBIT + "</AddtlInf></TxInfAndSts>";

    assertThat(described(report("", batch)))
        .containsExactly("rejection of the whole file or batch call-1 / batch-1, dated 2027-01-06");
    assertThat(described(report("", batch + item)))
        .containsExactly("rejection of debit " + DEBIT + ", dated 2027-01-06");
  }

  @Test
  void aReportOrABatchThatCountsMoreRejectionsThanItNamesIsInQuestion() throws IOException {
    String counted =
        "<NbOfTxsPerSts><DtldNbOfTxs>%d</DtldNbOfTxs><DtldSts>RJCT</DtldSts></NbOfTxsPerSts>";
    String rejected = item("a", "RJCT");

    assertThat(read(report(counted.formatted(1), counted.formatted(1) + rejected))).hasSize(1);
    for (String file :
        List.of(
            report(counted.formatted(2), rejected), report("", counted.formatted(2) + rejected))) {
      assertThat(read(file))
          .extracting(StatementLine::question)
          .containsExactly(null, Question.UNNAMED_REJECTIONS);
    }
  }

  @Test
  void theItemsOfAVersionWithoutBatchesAreRead() throws IOException {
    String file = report("", item("a", "RJCT") + item("b", "CANC"));

    assertThat(read(file.replaceAll("</?OrgnlPmtInfAndSts>", ""))).hasSize(2).isEqualTo(read(file));
  }

  @Test
  void anItemThatIsCancelledOrHasOnlyAReasonIsInQuestion() throws IOException {
    String noStatus = item("b", "").replace("<TxSts></TxSts>", "");

    assertThat(read(report("", item("a", "CANC") + noStatus)))
        .extracting(StatementLine::question)
        .containsExactly(Question.CANCELLED, Question.NO_STATUS);
  }
}
