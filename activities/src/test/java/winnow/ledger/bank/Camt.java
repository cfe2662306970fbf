package winnow.ledger.bank;

import java.time.LocalDate;

/** Writes camt files for tests. Every amount is in euros. */
public final class Camt {
  public static final String RETURN = "<RtrInf><Rsn><Cd>AM04</Cd></Rsn></RtrInf>";
  public static final String REVERSAL = "<RvslInd>true</RvslInd>";

  public static String file(String... entries) {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<Document><BkToCstmrDbtCdtNtfctn><Ntfctn>\n"
        + String.join("\n", entries)
        + "</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>";
  }

  /** {@code side} is CRDT or DBIT. */
  public static String entry(LocalDate date, String side, String amount, String... parts) {
    return "<Ntry><Amt Ccy='EUR'>%s</Amt><CdtDbtInd>%s</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>%s</Dt></BookgDt>%s</Ntry>"
        .formatted(amount, side, date, String.join("", parts));
  }

  public static String code(String family, String subFamily) {
    return "<BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>%s</Cd><SubFmlyCd>%s</SubFmlyCd></Fmly></Domn></BkTxCd>"
        .formatted(family, subFamily);
  }

  public static String item(String endToEnd, String... parts) {
    return "<NtryDtls><TxDtls><Refs><EndToEndId>%s</EndToEndId></Refs>%s</TxDtls></NtryDtls>"
        .formatted(endToEnd, String.join("", parts));
  }

  public static String batch(int count, String call) {
    return "<NtryDtls><Btch><PmtInfId>%s</PmtInfId><NbOfTxs>%d</NbOfTxs></Btch></NtryDtls>"
        .formatted(call, count);
  }

  public static String text(String text) {
    return "<AddtlNtryInf>" + text + "</AddtlNtryInf>";
  }

  private Camt() {}
}
