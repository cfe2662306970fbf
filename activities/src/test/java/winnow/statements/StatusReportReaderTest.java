package winnow.statements;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
}
