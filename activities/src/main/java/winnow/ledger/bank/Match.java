package winnow.ledger.bank;

import java.util.List;

/** What a statement's line turned out to mean. */
sealed interface Match {
  /** How many entries the line could have meant. */
  int candidates();

  /**
   * It means these debits and no others.
   *
   * @param named whether it gave their IDs or their call's, and so shows that they were sent on
   */
  record Found(List<StoredDebit> debits, boolean named) implements Match {
    @Override
    public int candidates() {
      return 1;
    }
  }

  /** It is about a debit, but not surely about one of the ledger's. */
  record Unmatched(String why, int candidates) implements Match {}

  /** It is money that has nothing to do with the ledger. */
  record OtherMoney() implements Match {
    @Override
    public int candidates() {
      return 0;
    }
  }
}
