package winnow.report;

import java.util.Locale;

/** The common ISO 20022 and Nacha reason codes, in words. No rule depends on them. */
public final class ReturnCodes {
  /** As in "AM04 (insufficient funds)". Any other text stays as it is. */
  public static String explain(String code) {
    String meaning = meaning(code.toUpperCase(Locale.ROOT));
    return meaning.isEmpty() ? code : code + " (" + meaning + ")";
  }

  private static String meaning(String code) {
    return switch (code) {
      case "AM04", "R01" -> "insufficient funds";
      case "R09" -> "the account's funds have not cleared";
      case "AC01", "R04" -> "wrong account number";
      case "R03" -> "no such account";
      case "AC04", "R02" -> "account closed";
      case "AC06", "R16" -> "account blocked";
      case "AC13" -> "wrong type of account";
      case "AG01", "R20" -> "the account does not allow direct debits";
      case "R12" -> "the account has moved to another bank";
      case "RC01", "R13", "R28" -> "wrong bank code";
      case "MD07", "R15" -> "the account holder has died";
      case "R14" -> "the holder's representative has died or cannot act";
      case "MD01" -> "no valid mandate";
      case "MD02" -> "the mandate's details are missing or wrong";
      case "R05" -> "a business debit on a consumer's account, not authorised";
      case "R07" -> "the customer revoked the authorisation";
      case "R10", "R29" -> "the customer says that it was not authorised";
      case "R11" -> "the customer says that it breaks the authorisation's terms";
      case "R08" -> "the customer stopped the payment";
      case "MD06" -> "the customer asked for a refund";
      case "MS02" -> "the customer refused it";
      case "MS03" -> "the bank gave no reason";
      case "SL01" -> "stopped by a limit or a block list at the customer's bank";
      case "AM05", "R24" -> "duplicate";
      case "AM02" -> "amount over the limit";
      case "R06" -> "returned at our own bank's request";
      case "BE05" -> "wrong creditor ID";
      case "AG02" -> "wrong transaction code or sequence type";
      case "FF01" -> "wrong file format";
      case "R17" -> "a field is wrong, or the bank found the debit suspicious";
      case "DNOR" -> "the customer's bank cannot be reached";
      case "CNOR" -> "our own bank cannot be reached";
      case "RR01", "RR02", "RR03", "RR04" -> "regulatory reason";
      default -> "";
    };
  }

  private ReturnCodes() {}
}
