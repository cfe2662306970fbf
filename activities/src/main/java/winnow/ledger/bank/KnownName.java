package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.workflows.UserId;

/**
 * What a line names, as far as the ledger knows it.
 *
 * @param text as in "reference inv-7". Null if the ledger knows no such debit or reference
 * @param userKey the user's ID that the line may hold, known or not, or else its debit's user
 */
record KnownName(@Nullable String text, @Nullable String userKey, boolean userIsKnown) {
  static KnownName of(Tx tx, StatementLine line, @Nullable StoredDebit named, UserDebits users) {
    String reference = line.ids().reference();
    String user = line.ids().userId();
    String text = null;
    if (named != null) {
      text =
          "debit "
              + named.name()
              + (named.reference() == null ? "" : " of reference " + named.reference());
      user = requireNonNullElse(user, named.userKey());
    } else if (reference != null && !Debits.entriesOf(tx, reference).isEmpty()) {
      text = "reference " + reference;
    } else if (user == null && line.referenceMayBeAUser()) {
      user = reference;
    }
    return user == null
        ? new KnownName(text, null, false)
        : new KnownName(text, UserId.keyOf(user), users.hasAny(user));
  }
}
