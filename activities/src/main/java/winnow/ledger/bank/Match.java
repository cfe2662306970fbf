package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.statements.Question;
import winnow.statements.StatementLine;

/** What a statement's line turned out to mean. */
sealed interface Match {
  /** How many entries the line could have meant. */
  default int candidates() {
    return 0;
  }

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

  /**
   * It is about a debit, but either the debit or what came of it is not sure.
   *
   * @param entries those that it may mean
   * @param question set if it is in question
   */
  record Unmatched(String why, List<EntryKey> entries, @Nullable Question question)
      implements Match {
    /** It may mean these debits, or none that the ledger has. */
    static Unmatched of(String why, List<StoredDebit> debits) {
      return new Unmatched(why, debits.stream().map(StoredDebit::entry).toList(), null);
    }

    static Unmatched of(String why, StoredDebit... debits) {
      return of(why, List.of(debits));
    }

    static Unmatched inQuestion(Question question, List<EntryKey> entries) {
      return new Unmatched(question.why(), entries, question);
    }

    /** For a line that has its question, and means this debit. */
    static Unmatched about(StatementLine line, StoredDebit debit) {
      return inQuestion(requireNonNull(line.question()), List.of(debit.entry()));
    }

    @Override
    public int candidates() {
      return entries.size();
    }
  }

  /** It says only what is on record, as when a bank accepts a debit. */
  record NothingNew() implements Match {}

  /** It is money that has nothing to do with the ledger. */
  record OtherMoney() implements Match {}
}
